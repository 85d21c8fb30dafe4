<PAMDataset>
  <PAMRasterBand band="1">
    <Offset>-273.15</Offset>
    <Scale>0.1</Scale>
  </PAMRasterBand>
</PAMDataset>
