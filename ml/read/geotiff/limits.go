package geotiff

// Limits beyond which a raster is refused, besides those of any grid. Nothing is unpacked until it is asked for,
// and then only a few rows at a time, so there is none on how far a file may be compressed.
const (
	maxFiles    = 1_000    // in a folder
	maxRowBytes = 16 << 20 // one row of a strip or a tile, unpacked
	maxTagBytes = 64 << 20 // all the tags of a file, which list its strips or tiles
	maxXMLBytes = 8 << 20  // GDAL's metadata, in a file or beside it

	maxTags        = 4096 // in a directory
	maxDirectories = 64   // that are looked at: the image, its overviews and their masks
	maxOverhang    = 8192 // cells by which a tile may be larger than its image
	maxClasses     = 4096 // a palette with more colours is a colour scale
)
