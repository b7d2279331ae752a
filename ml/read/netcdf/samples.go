package netcdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/ocean"
	"ecotone/ml/table"
)

// sampleReader makes a row of each sample of profiles, time series, tracks or points.
type sampleReader struct {
	*geometry
	argo    bool
	found   []*column
	content arrays
}

func readSamples(ctx context.Context, f *cdf.File) (*format.Content, error) {
	g, err := findGeometry(f)
	if err != nil {
		return nil, err
	}
	r := &sampleReader{geometry: g, argo: isArgo(f)}
	r.content.Name = r.formatName()
	r.content.Notes = g.notes
	if err := r.readColumns(ctx); err != nil {
		return nil, err
	}
	if err := r.arrangeColumns(); err != nil {
		return nil, err
	}
	for _, c := range r.found {
		r.content.addColumn(c)
	}
	r.content.noteInvalid(f)
	qc := ocean.CommonFlags
	if r.argo {
		qc = ocean.ArgoFlags
	}
	r.content.findFlags(f, qc)
	used := r.usedRows() // while raw values still count as measurements
	ocean.ChooseAdjusted(&r.content.Content, func(i int) iter.Seq[string] { return r.found[i].cells() }, true)
	return r.content.rows(r.rows, used), nil
}

func (r *sampleReader) formatName() string {
	if r.argo {
		return "Argo NetCDF"
	}
	switch strings.ToLower(r.file.Attribute("featureType")) {
	case "point":
		return "NetCDF points"
	case "timeseries":
		return "NetCDF time series"
	case "trajectory":
		return "NetCDF trajectories"
	case "profile", "timeseriesprofile", "trajectoryprofile":
		return "NetCDF profiles"
	}
	return "NetCDF samples"
}

// find returns the columns that pass a test.
func (r *sampleReader) find(test func(*column) bool) []*column {
	return slices.DeleteFunc(slices.Clone(r.found), func(c *column) bool { return !test(c) })
}

// readColumns reads the variables that the rows reach, but for those that say nothing of the samples.
func (r *sampleReader) readColumns(ctx context.Context) error {
	var skipped []string
	for _, v := range r.file.Variables {
		if isLink(v) || r.bounds[v.Name] || r.argo && !isArgoColumn(v) {
			continue
		}
		c, err := readColumn(v, r.geometry)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		switch {
		case c == nil && !v.IsText() && cdf.Size(v.Dims) > 0:
			skipped = append(skipped, v.Name)
		case c == nil:
		case r.argo || r.fills(c.dims) || !c.isEmpty():
			r.describe(c)
			r.found = append(r.found, c)
		}
	}
	if skipped != nil {
		r.content.Notes = append(r.content.Notes, fmt.Sprintf("Skipped %s with other dimensions than the samples, "+
			"such as %s.", phrase.Count(len(skipped), "variable"), skipped[0]))
	}
	return nil
}

// describe sets what a column holds, where its place in the geometry says so.
func (r *sampleReader) describe(c *column) {
	v := c.variable
	role := r.roles[v]
	if r.argo && v.Name == "JULD" {
		c.Unit = cmp.Or(c.Unit, argoTime)
	}
	if times, ok := parseClock(c.Unit, v.Attribute("calendar")); ok && times.isReal() && c.kind == table.Number {
		c.useClock(times)
	} else if role == quantity.Date {
		c.Holds.Role = quantity.Identifier
		r.content.Notes = append(r.content.Notes, fmt.Sprintf("Column %q keeps its numbers, since its unit or "+
			"calendar gives no real dates.", c.Name))
		return
	}
	named := quantity.Named(c.Name, c.Unit).Role
	switch {
	case r.coordinates[role] == v:
		coordinate := coordinateField(v, role)
		c.Holds = coordinate.Holds
		c.Stated = coordinate.Stated
	case role == quantity.Depth && r.isMeasured(c):
	case role != quantity.None, v.Attribute("cf_role") != "",
		named == quantity.None && (v.IsAxis() || v.IsText() && r.listed[v.Name]),
		strings.Contains(c.Stated.StandardName, " "), strings.HasSuffix(c.Name, "_ERROR"):
		c.Holds.Role = quantity.Identifier
	case !r.isMeasured(c) && c.Stated.StandardName == "" && named == quantity.None: // such as the ship, or the weather
		c.Holds.Role = quantity.Identifier
	}
}

// isMeasured reports whether a column has a value of its own for each sample.
func (r *sampleReader) isMeasured(c *column) bool {
	return r.fills(c.dims) || len(c.dims) == 1 && r.links[c.dims[0]] != nil && !r.instances[c.dims[0]]
}

// arrangeColumns adds the columns that the file only implies, and sorts all: what places the samples comes first, then
// the measurements, and last what else is known of each station, so that it takes no measurement's role.
func (r *sampleReader) arrangeColumns() error {
	var places, measured, others []*column
	station := r.findStation()
	for _, c := range r.found {
		switch {
		case r.isMeasured(c):
			measured = append(measured, c)
		case r.argo || r.coordinates[r.roles[c.variable]] == c.variable || c.Holds.Role == quantity.Station:
			places = append(places, c)
		default:
			others = append(others, c)
		}
	}
	if station != nil {
		places = append(places, station)
	}
	modes, err := argoModes(r.geometry)
	r.found = slices.Concat(places, measured, others, modes)
	return err
}

// usedRows returns the test for a row that is more than padding: it belongs to a feature, and has a number that is
// no flag. Argo's files keep every level.
func (r *sampleReader) usedRows() func(row int) bool {
	if r.argo {
		return func(int) bool { return true }
	}
	var measured []*column
	for i, c := range r.found {
		if c.kind != table.Text && r.isMeasured(c) && r.content.Fields[i].Holds.Role != quantity.Identifier {
			measured = append(measured, c)
		}
	}
	var owners []position
	for d := range r.instances {
		if r.along[d] != nil {
			owners = append(owners, r.along[d])
		}
	}
	return func(row int) bool {
		if slices.ContainsFunc(owners, func(owner position) bool { return owner(row) < 0 }) {
			return false
		}
		hasValue := func(c *column) bool { return !math.IsNaN(c.value(row)) }
		return measured == nil || slices.ContainsFunc(measured, hasValue)
	}
}
