package boosting

import (
	"context"
	"math"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/internal/order"
	"ecotone/ml/parallel"
)

const (
	maxBins    = 255
	minBinRows = 3
)

// binned is training rows with each value reduced to the number of its bin.
type binned struct {
	edges   [][]float64            // by feature: bin b holds values at or below edge b
	columns [][]uint8              // by feature, then row
	bands   [][][kernel.Band]uint8 // the same by run of features, then row
}

func bin(ctx context.Context, x ml.Matrix) (*binned, error) {
	b := &binned{edges: make([][]float64, x.Cols), columns: make([][]uint8, x.Cols), bands: make([][][kernel.Band]uint8, (x.Cols+kernel.Band-1)/kernel.Band)}
	err := x.EachColumn(ctx, ml.UpTo(x.Cols), func(j int, values []float64) error {
		column := order.Rank(values)
		counts := make([]int, len(column.Levels))
		for _, rank := range column.Ranks {
			counts[rank]++
		}
		binOf, ends := make([]uint8, len(counts)), binEnds(counts, x.Rows)
		for rank := range binOf {
			at := len(b.edges[j])
			binOf[rank] = uint8(at)
			if at < len(ends) && rank == ends[at] {
				b.edges[j] = append(b.edges[j], order.Between(column.Levels[rank], column.Levels[rank+1]))
			}
		}
		b.columns[j] = make([]uint8, x.Rows, x.Rows+kernel.Overread)
		for i, rank := range column.Ranks {
			b.columns[j][i] = binOf[rank]
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return b, parallel.For(ctx, len(b.bands), func(band int) error {
		rows := make([][kernel.Band]uint8, x.Rows)
		for lane, column := range b.columns[band*kernel.Band : min(x.Cols, (band+1)*kernel.Band)] {
			for i, v := range column {
				rows[i][lane] = v
			}
		}
		b.bands[band] = rows
		return nil
	})
}

// binEnds returns the last level of every bin but the highest, given the rows
// at each level. Bins hold about equal numbers of rows, and a level that would
// fill one has it to itself.
func binEnds(counts []int, rows int) (ends []int) {
	bins, size, common := maxBins, float64(minBinRows), math.Inf(1)
	crowded := len(counts) > maxBins
	if crowded {
		bins = min(bins, rows/minBinRows)
		common = float64(rows) / float64(bins)
	}
	isCommon := func(level int) bool { return float64(counts[level]) >= common }
	freeBins, freeRows := bins, rows // what the common levels leave
	for level, n := range counts {
		if isCommon(level) {
			freeBins, freeRows = freeBins-1, freeRows-n
		}
	}
	share := func() {
		if crowded {
			size = float64(freeRows) / float64(max(freeBins, 1))
		}
	}
	share()
	held := 0
	for level := 0; level < len(counts)-1 && len(ends) < bins-1; level++ {
		held += counts[level]
		if !isCommon(level) {
			freeRows -= counts[level]
		}
		if isCommon(level) || float64(held) >= size || isCommon(level+1) && float64(held) >= size/2 {
			ends, held = append(ends, level), 0
			if !isCommon(level) {
				freeBins--
				share()
			}
		}
	}
	return ends
}
