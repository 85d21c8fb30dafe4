// Package gridio turns bytes into values and results, and back: boards, graphs and levels as text, JSON
// and PBM; grids of costs as text, CSV, JSON, ESRI ASCII, NumPy and GeoTIFF; areas as GeoJSON and Shapefiles;
// sites as GeoJSON and CSV. A program that hands it a GDAL gets the other formats of a GIS too.
//
// A file is either read as its author meant it or refused with the cause. Where a setting would cure that,
// the error holds a *grid.OptionError, which names it as a job's JSON does: "row_labels" is CostOptions.RowLabels.
package gridio

// Who calls whom, for rasters and shapes:
//
//	OpenQuestion           question.go   opens every input of a search for sites, each as an Input
//	  OpenInput            input.go      opens FILE or FILE:LAYER
//	    formatOf           formats.go    tells the format by the first bytes, from the one table of formats
//	    unpack             archive.go    goes on with the file inside a ZIP archive or a gzip stream
//	  Input.Costs          costs.go      calls the format's reader, then hides no data, watches and scales
//	    internal/table                   text, CSV, JSON rows, lists of points, ESRI grids
//	    internal/geotiff                 GeoTIFF
//	    internal/raster                  NumPy arrays, and the steps that all rasters share
//	  Input.CostsOn        align.go      puts a layer or a mask (mask.go) on the grid's cells
//	  Input.Shapes         shapes.go     calls the format's reader
//	    internal/vector                  GeoJSON, Shapefiles
//	  Layer.Near           shapes.go     brings shapes into the grid's coordinates, through internal/overlay
//	Question.Find          question.go   searches, and asks about values that may stand in for no data (standins.go)
//	WriteSitesGeoJSON      sites.go      writes the results, with the columns of sitestable.go
//
// A reader gets an input.File. It returns an input.Unsupported error for a sound file that it can't read, and
// internal/gdal then converts the file: to a GeoTIFF for gdalraster.go, or to GeoJSON for gdal.go.
//
// For puzzles, LevelReader and the Read functions cut a text into boards, graphs and levels. The readers of both
// sides report faults through internal/parse, and decode text through the module's internal/textio.
