package netcdf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
)

// geometry is how a file's variables hang together as samples. It covers the discrete sampling geometries of the CF
// conventions, chapter 9, without telling them apart: the rows run through the dimensions of the measurements, and
// any variable whose dimensions follow from those is a column.
type geometry struct {
	*layout
	file        *cdf.File
	links       map[cdf.Dim]*link
	instances   map[cdf.Dim]bool                // the dimensions that ragged arrays lead to
	roles       map[*cdf.Variable]quantity.Role // of the variables that could be coordinates
	listed      map[string]bool                 // the names in any attribute coordinates
	bounds      map[string]bool                 // the names of the variables that hold the edges of cells
	coordinates map[quantity.Role]*cdf.Variable // the best with each role that the rows reach
	notes       []string
}

var errNoSamples = errors.New("this NetCDF file holds neither profiles, time series, tracks or points, " +
	"nor a grid with coordinates; export its data as CSV")

func findGeometry(f *cdf.File) (*geometry, error) {
	links, err := readLinks(f)
	if err != nil {
		return nil, err
	}
	g := &geometry{
		file: f, links: links, instances: map[cdf.Dim]bool{},
		roles: map[*cdf.Variable]quantity.Role{}, listed: map[string]bool{}, bounds: map[string]bool{},
	}
	for _, l := range links {
		g.instances[l.instance] = true
	}
	for _, v := range f.Variables {
		g.roles[v] = axisRole(v)
		g.bounds[v.Attribute("bounds")] = true
		for _, name := range splitList(v.Attribute("coordinates")) {
			g.listed[name] = true
		}
	}
	measured := g.findMeasured()
	switch {
	case measured == nil:
		return nil, errNoSamples
	case cdf.Size(measured.Dims) == 0:
		return nil, format.ErrNoRows
	case cdf.Size(measured.Dims) > cdf.MaxValues:
		return nil, measured.Reserve(cdf.Size(measured.Dims))
	}
	g.layout = newLayout(g.ordered(measured.Dims))
	for _, d := range g.shape {
		g.addInstances(d, links)
	}
	g.addSiblings()
	g.addPositions()
	if err := g.addLevels(); err != nil {
		return nil, err
	}
	g.chooseCoordinates()
	return g, nil
}

// locates reports whether a variable says where, when or in which feature a sample was taken.
func (g *geometry) locates(v *cdf.Variable) bool {
	return !g.bounds[v.Name] &&
		(g.roles[v] != quantity.None || g.listed[v.Name] || v.Attribute("cf_role") != "" || v.Attribute("axis") == "Z")
}

// findMeasured returns a variable with the dimensions that hold most measurements, or nil. Only dimensions along
// which samples are located count, so that spectra, calibrations and histories are passed over.
func (g *geometry) findMeasured() *cdf.Variable {
	if isArgo(g.file) {
		return g.file.Variable("PRES")
	}
	listsDepth := slices.ContainsFunc(g.file.Variables, func(v *cdf.Variable) bool {
		return g.roles[v] == quantity.Depth && g.listed[v.Name]
	})
	located := map[cdf.Dim]bool{}
	hasDepth := map[cdf.Dim]bool{}
	flat := true // the file is a plain table
	for _, v := range g.file.Variables {
		flat = flat && (v.IsText() || len(v.Dims) <= 1)
		for _, d := range v.Dims {
			located[d] = located[d] || g.locates(v) && (!v.IsCharacters() || d == v.Dims[0])
			hasDepth[d] = hasDepth[d] || g.roles[v] == quantity.Depth && (g.listed[v.Name] || !listsDepth)
		}
	}
	isStray := func(d cdf.Dim) bool { return !flat && !located[d] && d.Len != 1 && g.links[d] == nil }
	values := map[string]float64{}
	var best *cdf.Variable
	most := -1.0
	for _, v := range g.file.Variables {
		if v.IsText() || len(v.Dims) == 0 || v.IsAxis() || isLink(v) || g.bounds[v.Name] ||
			slices.ContainsFunc(v.Dims, isStray) || !g.isInnermost(v.Dims) {
			continue
		}
		key := fmt.Sprint(v.Dims)
		values[key] += cdf.Size(v.Dims)
		weight := values[key]
		if g.links[v.Dims[0]] != nil && hasDepth[v.Dims[0]] { // the other ragged arrays are set beside this one
			weight *= cdf.MaxValues
		}
		if weight > most {
			best, most = v, weight
		}
	}
	if best != nil && !flat && !slices.ContainsFunc(best.Dims, func(d cdf.Dim) bool { return g.links[d] != nil }) {
		return g.deepest(best, isStray)
	}
	return best
}

// deepest returns a variable that adds levels to the dimensions of v, or else v. A few short profiles may hold fewer
// numbers than the variables that describe them.
func (g *geometry) deepest(v *cdf.Variable, isStray func(cdf.Dim) bool) *cdf.Variable {
	for _, other := range g.file.Variables {
		lacks := func(d cdf.Dim) bool { return !slices.Contains(other.Dims, d) }
		if !other.IsText() && !g.bounds[other.Name] && len(other.Dims) > len(v.Dims) && cdf.Size(other.Dims) > 0 &&
			!slices.ContainsFunc(v.Dims, lacks) && !slices.ContainsFunc(other.Dims, isStray) {
			v = other
		}
	}
	return v
}

// isInnermost reports whether an array is more than a list of the instances of a ragged array.
func (g *geometry) isInnermost(dims []cdf.Dim) bool { return len(dims) > 1 || !g.instances[dims[0]] }

// ordered sorts dimensions from the outermost in, whatever their order in the file: features, places, times, levels.
func (g *geometry) ordered(dims []cdf.Dim) []cdf.Dim {
	const feature, place, moment = -3, -2, -1
	ranks := map[cdf.Dim]int{}
	for _, v := range g.file.Variables {
		rank := 0
		switch {
		case v.Attribute("cf_role") != "" && (len(v.Dims) == 1 || v.IsCharacters()):
			rank = feature
		case g.roles[v] == quantity.Latitude:
			rank = place
		case g.roles[v] == quantity.Date:
			rank = moment
		}
		for _, d := range v.Dims {
			ranks[d] = min(ranks[d], rank)
		}
	}
	byRank := func(a, b cdf.Dim) int { return cmp.Compare(ranks[a], ranks[b]) }
	return slices.SortedStableFunc(slices.Values(dims), byRank)
}

// addSiblings joins the ragged arrays that share the rows' instances and have no coordinates of their own, as each
// variable of the World Ocean Database has.
func (g *geometry) addSiblings() {
	own := g.links[g.shape[0]]
	if own == nil || own.starts == nil {
		return
	}
	apart := map[cdf.Dim]bool{}
	for _, v := range g.file.Variables {
		if len(v.Dims) == 1 && (g.listed[v.Name] || v.IsAxis()) && g.roles[v] != quantity.None {
			apart[v.Dims[0]] = true
		}
	}
	for _, v := range g.file.Variables {
		if len(v.Dims) != 1 || g.along[v.Dims[0]] != nil || apart[v.Dims[0]] {
			continue
		}
		sibling := g.links[v.Dims[0]]
		if sibling == nil || sibling.starts == nil || sibling.instance != own.instance {
			continue
		}
		if uneven := g.addSibling(own, sibling); uneven > 0 {
			g.notes = append(g.notes, fmt.Sprintf("In %s, %s has more or fewer values than there are levels; "+
				"they are matched from the first level on.", phrase.Count(uneven, "cast"), v.Name))
		}
	}
}

// addPositions joins positions that have dimensions of their own, one for each time, as in OceanSITES and Copernicus.
func (g *geometry) addPositions() {
	times := g.shape[0]
	for _, v := range g.file.Variables {
		if len(v.Dims) != 1 || v.Dims[0].Len != times.Len || g.along[v.Dims[0]] != nil {
			continue
		}
		if phrase.OneOf(strings.ToLower(v.Dims[0].Name), "latitude|longitude|position") {
			g.along[v.Dims[0]] = g.along[times]
		}
	}
}

// addLevels joins the vertical axes whose levels are all among the rows' own, as where a mooring measures salinity at
// some of the depths at which it measures temperature.
func (g *geometry) addLevels() error {
	isLevels := func(v *cdf.Variable) bool { return v != nil && v.IsAxis() && g.roles[v] == quantity.Depth }
	i := slices.IndexFunc(g.shape, func(d cdf.Dim) bool { return isLevels(g.file.Variable(d.Name)) })
	if i < 0 {
		return nil
	}
	own := g.file.Variable(g.shape[i].Name)
	for _, v := range g.file.Variables {
		if !isLevels(v) || g.reaches(v.Dims) || v.Attribute("units") != own.Attribute("units") {
			continue
		}
		levels, ownErr := own.Numbers()
		others, err := v.Numbers()
		if err := errors.Join(ownErr, err); err != nil {
			return err
		}
		g.addSubset(g.shape[i], levels, v.Dims[0], others)
	}
	return nil
}

// chooseCoordinates picks among several variables with one role, such as a glider's own position and its profile's.
func (g *geometry) chooseCoordinates() {
	claims := func(v *cdf.Variable) (n int) {
		for _, claim := range []bool{
			g.listed[v.Name] || v.IsAxis(), v.Attribute("axis") != "", v.Attribute("standard_name") != "",
		} {
			n *= 2
			if claim {
				n++
			}
		}
		return n
	}
	g.coordinates = map[quantity.Role]*cdf.Variable{}
	for _, v := range g.file.Variables {
		role := g.roles[v]
		if role == quantity.None || g.bounds[v.Name] || !g.reaches(v.Dims) {
			continue
		}
		best := g.coordinates[role]
		if best == nil || cmp.Or(claims(v)-claims(best), cmp.Compare(cdf.Size(v.Dims), cdf.Size(best.Dims))) > 0 {
			g.coordinates[role] = v
		}
	}
}
