package labels

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/parallel"
	"ecotone/ml/quantity"
)

// Diagram is every row of a sheet in the plane of two columns.
type Diagram struct {
	X, Y   ml.Variable
	Xs, Ys []float64
}

// diagramOf returns the plane of the named columns. By default they are the first two features of a new study.
func diagramOf(sheet *study.Sheet, x, y string) (Diagram, error) {
	usual := append(sheet.UsualFeatures(), -1, -1)
	across, err := axisColumn(sheet, x, usual[0])
	if err != nil {
		return Diagram{}, recipe.At("labels.x", err)
	}
	up, err := axisColumn(sheet, y, usual[1])
	if err != nil {
		return Diagram{}, recipe.At("labels.y", err)
	}
	return NewDiagram(sheet, across, up)
}

func axisColumn(sheet *study.Sheet, name string, usual int) (int, error) {
	if name != "" {
		return sheet.Find(name)
	}
	if usual < 0 {
		return 0, sheet.Faultf("a diagram needs two columns of numbers, such as salinity and temperature")
	}
	return usual, nil
}

// NewDiagram returns the plane of two columns.
func NewDiagram(sheet *study.Sheet, x, y int) (Diagram, error) {
	xs, errX := sheet.Numbers(sheet.Columns[x])
	ys, errY := sheet.Numbers(sheet.Columns[y])
	return Diagram{X: sheet.Variable(x), Y: sheet.Variable(y), Xs: xs, Ys: ys}, cmp.Or(errX, errY)
}

// polygonsSpec is the polygon that holds each row of a sheet.
type polygonsSpec struct {
	Sheet    stage.Stage[*study.Sheet]
	X, Y     string
	Polygons []recipe.Polygon // without their names
}

func byPolygons(s *study.Study) stage.Stage[*study.Partition] {
	l := s.Recipe().Labels
	spec := polygonsSpec{Sheet: s.UnlabelledStage(), X: l.X, Y: l.Y}
	for _, p := range l.Polygons {
		p.Name, p.LongName = "", ""
		spec.Polygons = append(spec.Polygons, p)
	}
	return stage.New(spec)
}

func (p polygonsSpec) Compute(ctx context.Context, c *stage.Cache) (*study.Partition, error) {
	sheet, err := p.Sheet.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	d, err := diagramOf(sheet, p.X, p.Y)
	if err != nil {
		return nil, err
	}
	of, err := d.Enclose(ctx, sheet, p.Polygons)
	return &study.Partition{Of: of}, recipe.At("labels.by", err)
}

// Enclose returns the smallest polygon that holds each row of the diagram's sheet, or ml.NoClass. Of equals, the first wins.
func (d Diagram) Enclose(ctx context.Context, sheet *study.Sheet, polygons []recipe.Polygon) ([]int32, error) {
	var depths []float64
	if slices.ContainsFunc(polygons, func(p recipe.Polygon) bool { return len(p.Depth) > 0 }) {
		var err error
		if depths, _, err = sheet.Quantity(ctx, quantity.Quantity{Role: quantity.Depth}); err != nil {
			return nil, sheet.Faultf("a polygon with a depth range needs a depth or a pressure, and no column has either role")
		}
	}
	of := slices.Repeat([]int32{ml.NoClass}, sheet.Rows)
	return of, parallel.Blocks(ctx, sheet.Rows, 1<<12, func(lo, hi int) error {
		least := slices.Repeat([]float64{math.Inf(1)}, hi-lo)
		for k, p := range polygons {
			corners := p.Shape()
			area := corners.Area()
			for i, inside := range corners.Holds(d.Xs[lo:hi], d.Ys[lo:hi]) {
				inLayer := len(p.Depth) == 0 || depths[lo+i] >= p.Depth[0] && depths[lo+i] < p.Depth[1]
				if inside && inLayer && area < least[i] {
					of[lo+i] = int32(k)
					least[i] = area
				}
			}
		}
		return nil
	})
}
