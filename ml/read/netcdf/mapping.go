package netcdf

import (
	"regexp"
	"strings"

	"ecotone/ml/read/internal/cdf"
)

// readMapping finds the projection of some data. It may say that plain x and y are longitude and latitude.
func (g *gridFile) readMapping(data []*cdf.Variable) {
	g.mapping = g.gridMapping(data)
	switch {
	case g.mapping == nil || g.isGeographic():
	case g.latitude == nil && g.mapping.Attribute("grid_mapping_name") == "latitude_longitude":
		g.latitude, g.longitude = g.planeCoordinate(g.y), g.planeCoordinate(g.x)
	default:
		g.header.CRS = nameCRS(g.mapping)
	}
}

// gridMapping returns the variable that describes the projection of some data, or nil.
func (g *gridFile) gridMapping(data []*cdf.Variable) *cdf.Variable {
	for _, v := range data {
		name, _, _ := strings.Cut(v.Attribute("grid_mapping"), ":")
		if mapping := g.file.Variable(name); mapping != nil {
			return mapping
		}
	}
	return nil
}

// epsgCode matches the code of a coordinate system: alone, or as it ends its well-known text.
var epsgCode = regexp.MustCompile(`(?i)EPSG(?::+|", *"?)(\d+)(?:"?\]\])?$`)

// nameCRS names a grid mapping by its EPSG code, or else by its kind.
func nameCRS(mapping *cdf.Variable) string {
	for _, attribute := range []string{"crs_wkt", "spatial_ref", "epsg_code", "srid"} {
		if m := epsgCode.FindStringSubmatch(mapping.Attribute(attribute)); m != nil {
			return "EPSG:" + m[1]
		}
	}
	return strings.ReplaceAll(mapping.Attribute("grid_mapping_name"), "_", " ")
}
