"""The QGIS plugin: one Processing algorithm over the gridstamp command."""

from pathlib import Path
from typing import Optional

from qgis.core import QgsApplication, QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from .algorithm import BestSites


class Provider(QgsProcessingProvider):
    def id(self) -> str:
        return "gridstamp"

    def name(self) -> str:
        return "gridstamp"

    def icon(self) -> QIcon:
        return QIcon(str(Path(__file__).with_name("icon.svg")))

    def loadAlgorithms(self) -> None:
        self.addAlgorithm(BestSites())


class Plugin:
    provider: Optional[Provider] = None

    def initProcessing(self) -> None:
        if self.provider is None:
            self.provider = Provider()
            QgsApplication.processingRegistry().addProvider(self.provider)

    def initGui(self) -> None:
        self.initProcessing()

    def unload(self) -> None:
        if self.provider is not None:
            QgsApplication.processingRegistry().removeProvider(self.provider)
            self.provider = None


def classFactory(iface: object) -> Plugin:
    return Plugin()
