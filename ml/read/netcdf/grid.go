package netcdf

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"ecotone/ml/grid"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
)

// gridFile is an open grid. Its variables are as the file has them, in their own units.
type gridFile struct {
	header grid.Header
	file   *cdf.File
	*plane
	depth, time *cdf.Variable // the coordinates of those axes, or nil
	mapping     *cdf.Variable // of the projection, or nil
	fields      []field       // by variable
	skipped     []string      // the names of the variables that are on other axes
}

// field is a variable of a file, at one step of each of its dimensions that is no axis, such as a band or a member.
type field struct {
	*cdf.Variable
	steps map[string]int
}

// OpenGrid opens a file of variables on a map's axes or on latitude and longitude. For any other NetCDF file,
// it fails with [grid.ErrNotGrid].
func OpenGrid(_ context.Context, path string) (grid.Grid, error) {
	g, err := openGrid(path)
	if err != nil {
		return nil, err
	}
	return g, nil
}

func openGrid(path string) (*gridFile, error) {
	f, err := cdf.Open(path)
	if err != nil {
		return nil, err
	}
	p := findPlane(f)
	if p == nil || p.isPoint() {
		return nil, errors.Join(grid.ErrNotGrid, f.Close())
	}
	g, err := newGridFile(f, p)
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	g.header.Name = filepath.Base(path)
	g.header.Native = origin(path)
	return g, nil
}

func newGridFile(f *cdf.File, p *plane) (*gridFile, error) {
	g := &gridFile{header: grid.Header{Format: "NetCDF grid"}, file: f, plane: p}
	var data []*cdf.Variable
	describes := coordinateNames(f)
	for _, v := range f.Variables {
		switch {
		case describes[v.Name]:
		case p.covers(v):
			data = append(data, v)
		case len(v.Dims) >= 2 && !v.IsText():
			g.skipped = append(g.skipped, v.Name)
		}
	}
	data = slices.DeleteFunc(data, func(v *cdf.Variable) bool { return cdf.Size(v.Dims) == 0 })
	if len(data) == 0 {
		return nil, format.ErrNoRows
	}
	if err := g.readGeometry(data); err != nil {
		return nil, err
	}
	for _, v := range data {
		if !g.isOnAxes(v) {
			g.skipped = append(g.skipped, v.Name)
		} else if err := g.addVariable(v); err != nil {
			return nil, err
		}
	}
	if g.fields == nil {
		return nil, fmt.Errorf("%s has more than one axis of time or of depth", data[0].Name)
	}
	g.header.Notes = append(g.header.Notes, g.skippedNotes()...)
	return g, nil
}

func (g *gridFile) skippedNotes() []string {
	if g.skipped == nil {
		return nil
	}
	return []string{fmt.Sprintf("Skipped what is on another grid: %s.", phrase.Few(g.skipped))}
}

func (g *gridFile) note(sentence string, values ...any) {
	g.header.Notes = append(g.header.Notes, fmt.Sprintf(sentence, values...))
}

func (g *gridFile) Header() *grid.Header { return &g.header }

func (g *gridFile) Close() error { return g.file.Close() }

// runsAlong reports whether a coordinate, which may be nil or a scalar, is that of a dimension.
func runsAlong(coordinate *cdf.Variable, d cdf.Dim) bool {
	return coordinate != nil && slices.Contains(coordinate.Dims, d)
}

// otherDims returns those of a variable's dimensions that offer a choice, and are no axis of the grid.
func (g *gridFile) otherDims(v *cdf.Variable) []cdf.Dim {
	return slices.DeleteFunc(slices.Clone(v.Dims), func(d cdf.Dim) bool {
		return d.Len == 1 || d == g.y || d == g.x || runsAlong(g.depth, d) || runsAlong(g.time, d)
	})
}

// isOnAxes reports whether a variable has no depths or times but the grid's.
func (g *gridFile) isOnAxes(v *cdf.Variable) bool {
	others := g.otherDims(v)
	return g.coordinate(others, isDepth) == nil && g.coordinate(others, isTime) == nil
}

// addVariable adds a variable of the grid for each step of the other dimensions of one of the file.
func (g *gridFile) addVariable(v *cdf.Variable) error {
	others := g.otherDims(v)
	if float64(len(g.fields))+cdf.Size(others) > grid.MaxVariables {
		return fmt.Errorf("with %s, the grid has more than the limit of %d variables", v.Name, grid.MaxVariables)
	}
	described := variableField(v)
	variable := grid.Variable{Name: v.Name, Unit: described.Unit, Stated: described.Stated, Classes: readClasses(v)}
	variable.Layered = spans(v, g.depth) && spans(v, g.time)
	variable.Surface = !variable.Layered && g.time != nil && len(g.time.Dims) > 0 && spans(v, g.time)
	fields, variables := []field{{v, map[string]int{}}}, []grid.Variable{variable}
	for _, d := range others {
		g.note("%s is read as a variable for each of its %d steps of %s.", v.Name, d.Len, d.Name)
		fields, variables = eachStep(fields, variables, d, g.stepNames(d))
	}
	g.fields = append(g.fields, fields...)
	g.header.Variables = append(g.header.Variables, variables...)
	return nil
}

// spans reports whether a variable has a value for each of a coordinate's.
func spans(v, coordinate *cdf.Variable) bool {
	return coordinate == nil || cdf.Size(coordinate.Dims) == 1 || slices.Contains(v.Dims, coordinate.Dims[0])
}

// eachStep repeats some fields and their variables for each step of a dimension.
func eachStep(fields []field, variables []grid.Variable, d cdf.Dim, names []string) ([]field, []grid.Variable) {
	var moreFields []field
	var moreVariables []grid.Variable
	for i := range fields {
		for step, name := range names {
			f, v := fields[i], variables[i]
			f.steps = maps.Clone(f.steps)
			f.steps[d.Name] = step
			v.Name += "_" + name
			moreFields = append(moreFields, f)
			moreVariables = append(moreVariables, v)
		}
	}
	return moreFields, moreVariables
}

// stepNames names the steps of a dimension by its coordinates, if those are whole numbers in order, or else from 1.
func (g *gridFile) stepNames(d cdf.Dim) []string {
	var values []float64
	if v := g.file.Variable(d.Name); v != nil && v.IsAxis() && !v.IsText() {
		values, _ = v.Numbers() // the steps are then counted
	}
	isWhole := !slices.ContainsFunc(values, func(x float64) bool { return x != math.Trunc(x) })
	names := make([]string, d.Len)
	for i := range names {
		names[i] = strconv.Itoa(i + 1)
		if len(values) == d.Len && isWhole && isOrdered(values) {
			names[i] = strconv.FormatFloat(values[i], 'f', -1, 64)
		}
	}
	return names
}

// Read reads a window in bands of rows, and thins each.
func (g *gridFile) Read(ctx context.Context, variable int, w grid.Window, dst []float64) error {
	const bandValues, widestStep = 1 << 19, 8
	width := (w.Width-1)*w.Step + 1
	rows := max(1, bandValues/(width*w.Step))
	if w.Step > widestStep { // it is quicker to pass over the rows between
		rows = 1
	}
	f := g.fields[variable]
	y, x := slices.Index(f.Dims, g.y), slices.Index(f.Dims, g.x)
	inPlace := w.Step == 1 && y < x
	var band []float64
	if !inPlace {
		band = make([]float64, width*((min(rows, w.Height)-1)*w.Step+1))
	}
	block := g.firstCell(f, w)
	for top := 0; top < w.Height; top += rows {
		part := dst[top*w.Width : min(top+rows, w.Height)*w.Width]
		height := (len(part)/w.Width-1)*w.Step + 1
		block.Start[y] = w.Y + top*w.Step
		block.Count[y], block.Count[x] = height, width
		if inPlace {
			band = part
		}
		if err := errors.Join(ctx.Err(), f.Read(block, y, x, band[:width*height])); err != nil {
			return err
		}
		switch {
		case inPlace:
		case y < x:
			thin(part, w.Width, band, width*w.Step, w.Step)
		default:
			thin(part, w.Width, band, w.Step, height*w.Step)
		}
	}
	return nil
}

// firstCell returns the block of a field that is the first cell of a window.
func (g *gridFile) firstCell(f field, w grid.Window) cdf.Block {
	b := cdf.Block{Start: make([]int, len(f.Dims)), Count: slices.Repeat([]int{1}, len(f.Dims))}
	for i, d := range f.Dims {
		switch {
		case d == g.y:
			b.Start[i] = w.Y
		case d == g.x:
			b.Start[i] = w.X
		case runsAlong(g.depth, d):
			b.Start[i] = w.Depth
		case runsAlong(g.time, d):
			b.Start[i] = w.Time
		default:
			b.Start[i] = f.steps[d.Name]
		}
	}
	return b
}

// thin fills rows of the given width from values in which they, and their cells, are some strides apart.
func thin(dst []float64, width int, values []float64, rowStride, cellStride int) {
	for j := range len(dst) / width {
		for i := range width {
			dst[j*width+i] = values[j*rowStride+i*cellStride]
		}
	}
}
