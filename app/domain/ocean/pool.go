package ocean

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/earth/mixing"
	"ecotone/ml/shape"
)

// pool is some rows of a sheet, from which a source's values can be taken.
type pool struct {
	columns [][]float64 // by tracer, then by row of the sheet
	rows    []int
}

// tracersIn returns each tracer in every row of a sheet. One that the sheet cannot give is NaN throughout.
func tracersIn(ctx context.Context, sheet *study.Sheet, tracers ml.Schema) ([][]float64, error) {
	columns := make([][]float64, len(tracers))
	for j := range tracers {
		binding, err := sheet.Bind(tracers[j : j+1])
		if err != nil {
			columns[j] = slices.Repeat([]float64{math.NaN()}, sheet.Rows)
			continue
		}
		x, err := sheet.Values(ctx, binding)
		if err != nil {
			return nil, err
		}
		columns[j] = x.Data
	}
	return columns, nil
}

// where returns the pool of the rows that pass a test.
func (p pool) where(keep func(row int) bool) pool {
	p.rows = slices.DeleteFunc(slices.Clone(p.rows), func(row int) bool { return !keep(row) })
	return p
}

// measuring returns the pool of the rows that have a tracer.
func (p pool) measuring(tracer int) pool {
	return p.where(func(row int) bool { return !math.IsNaN(p.columns[tracer][row]) })
}

// moments returns a tracer's mean and standard deviation, each NaN if too few rows have it.
func (p pool) moments(tracer int) (mean, deviation float64) {
	var values []float64
	for _, row := range p.measuring(tracer).rows {
		values = append(values, p.columns[tracer][row])
	}
	if len(values) == 0 {
		return math.NaN(), math.NaN()
	}
	return stat.MeanStdDev(values, nil)
}

func (p pool) point(row int, axes [2]int) shape.Point {
	return shape.Point{p.columns[axes[0]][row], p.columns[axes[1]][row]}
}

// neighbours is how many samples around a source give it its other tracers, and its spread.
const neighbours = 10

// around returns the pool of the rows that are nearest to a point of the diagram.
func (p pool) around(at shape.Point, d *mixing.Diagram, axes [2]int) pool {
	near := pool{columns: p.columns}
	var distances []float64
	for _, row := range p.rows {
		distance := d.Distance(p.point(row, axes), at)
		if math.IsNaN(distance) || len(distances) == neighbours && distance >= distances[neighbours-1] {
			continue
		}
		place, _ := slices.BinarySearch(distances, distance)
		kept := min(len(distances)+1, neighbours)
		distances = slices.Insert(distances, place, distance)[:kept]
		near.rows = slices.Insert(near.rows, place, row)[:kept]
	}
	return near
}
