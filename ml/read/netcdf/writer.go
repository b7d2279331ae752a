package netcdf

import (
	"errors"
	"math"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"ecotone/ml/grid"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/cdf"
)

type writer struct {
	*cdf.Output
	geometry *grid.Geometry
	first    int // the place of the first variable of data, after the coordinates
}

// Create starts a CF file of some variables on the axes of a grid, in the order time, depth, y and x.
// It is not compressed, and needs the netCDF library only to repeat the axes of another NetCDF file.
func Create(path string, like *grid.Header, variables []grid.Variable) (grid.Writer, error) {
	f, err := newFrame(&like.Geometry)
	if err != nil {
		return nil, err
	}
	definitions, taken := f.definitions, map[string]bool{}
	for _, d := range definitions {
		taken[d.Name] = true
	}
	for _, d := range f.dims {
		taken[d.Name] = true
	}
	placing := texts("coordinates", strings.Join(f.auxiliary, " "), "grid_mapping", f.mapping)
	for _, v := range variables {
		d := define(v)
		d.Name = phrase.FreeName(d.Name, taken)
		d.Dims = f.dims
		d.Attributes = append(d.Attributes, placing...)
		definitions = append(definitions, d)
	}
	global := texts("Conventions", "CF-1.8", "source", "Ecotone, from "+like.Name)
	out, err := cdf.Create(path, global, definitions)
	if err != nil {
		return nil, err
	}
	for i, values := range f.values {
		if err := out.Write(i, 0, values); err != nil {
			return nil, errors.Join(err, out.Close())
		}
	}
	return &writer{Output: out, geometry: &like.Geometry, first: len(f.values)}, nil
}

func (w *writer) Write(variable int, strip grid.Window, values []float64) error {
	g := w.geometry
	if strip.Step != 1 || strip.Width != g.X.Len() {
		return errors.New("a NetCDF file is written in whole rows")
	}
	row := (strip.Time*g.Depth.Len()+strip.Depth)*g.Y.Len() + strip.Y
	return w.Output.Write(w.first+variable, row*strip.Width, values[:strip.Cells()])
}

// define describes a variable of data, but for its dimensions.
func define(v grid.Variable) cdf.Definition {
	name := strings.TrimLeft(v.Name, ".+@-")
	d := cdf.Definition{Name: safeWord(name, "variable"), Type: cdf.Float, Fill: math.NaN()}
	d.Attributes = texts("long_name", v.Name, "units", strings.ReplaceAll(v.Unit, "°", "deg"))
	if len(v.Classes) > 0 {
		describeClasses(&d, v.Classes)
	}
	d.Attributes = append(d.Attributes, cdf.Attribute{Name: "_FillValue", Type: d.Type, Numbers: []float64{d.Fill}})
	return d
}

// texts returns attributes from their names and values in turn, leaving out those that are empty.
func texts(pairs ...string) (attributes []cdf.Attribute) {
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			attributes = append(attributes, cdf.Attribute{Name: pairs[i], Text: pairs[i+1]})
		}
	}
	return attributes
}

var (
	accents = regexp.MustCompile(`\pM`)
	// unsafeRun matches what the CF conventions, section 3.5, do not allow in a word of flag_meanings.
	unsafeRun = regexp.MustCompile(`[^A-Za-z0-9_.+@-]+`)
)

// safeWord spells a name so that it can be a flag's meaning or a variable's name, or else returns another word.
func safeWord(name, otherwise string) string {
	const longest = 200
	word := unsafeRun.ReplaceAllString(accents.ReplaceAllString(norm.NFKD.String(name), ""), "_")
	word = strings.Trim(word[:min(len(word), longest)], "_")
	if word == "" {
		return otherwise
	}
	return word
}
