<PAMDataset>
  <PAMRasterBand band="1">
    <NoDataValue le_hex_equiv="9A9999999999B93F">1.00000000000000E-01</NoDataValue>
  </PAMRasterBand>
</PAMDataset>
