// Package gridio turns bytes into the values of package grid, and back: boards as
// text, JSON and PBM, and grids of costs as text, CSV, ESRI ASCII, NumPy and GeoTIFF.
//
// A file is either read as its author meant it or refused with the cause. A message that suggests
// a setting names it as the command does: --row-labels is CostOptions.RowLabels, and so on.
package gridio
