package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// binnedRows returns rows whose features have from 256 bins down to 2, and their slopes.
func binnedRows(n int) (bins [][Band]uint8, slopes []Slope, rows []int32) {
	random := rand.New(rand.NewPCG(uint64(n), 0))
	for i := range n {
		var b [Band]uint8
		for j := range b {
			b[j] = uint8(random.IntN(256 >> j))
		}
		bins, rows = append(bins, b), append(rows, int32(i))
		slopes = append(slopes, Slope(random.IntN(2e6)-1e6)<<32+Slope(random.IntN(1e6)))
	}
	return bins, slopes, rows
}

func TestHistogramsHoldThePlainSums(t *testing.T) {
	for _, n := range []int{0, 1, 17, 500} {
		bins, slopes, rows := binnedRows(n)
		want := make(Histogram, 256)
		abreast := make([][Band]Slope, n)
		for i := n / 3; i < n; i++ {
			for j, b := range bins[i] {
				want[b][j] += slopes[i]
				abreast[i][j] = slopes[i] * Slope(j)
			}
		}
		levels(func(name string) {
			whole, part := make(Histogram, 256), make(Histogram, 256)
			whole.Fill(bins, slopes, rows)
			part.Fill(bins, slopes, rows)
			part.Fill(bins, slopes, rows[:n/3])
			if whole.Subtract(part); !slices.Equal(whole, want) {
				t.Errorf("%s gives other sums of %d rows", name, n)
			}
			var byClass Abreast
			byClass.Add(bins, abreast, Band)
			for at := range Band * 256 * Band {
				if j, b, class := at/Band/256, at/Band%256, at%Band; byClass[j][b][class] != want[b][j]*Slope(class) {
					t.Fatalf("%s gives another sum for feature %d, bin %d and class %d", name, j, b, class)
				}
			}
		})
	}
}

func TestCutsFindTheBestThatIsAllowed(t *testing.T) {
	const n = 300
	h := make(Histogram, 256)
	h.Fill(binnedRows(n))
	total := h.Sum(0, 0)
	for _, change := range []func(*Leaf){
		func(*Leaf) {},
		func(l *Leaf) { l.LeastRows, l.MostRows = 100, 130 },
		func(l *Leaf) { l.LeastSecond = 0.4 * l.Second },
		func(l *Leaf) { l.Bar = 4e6 },
	} {
		l := Leaf{First: total.First(), Second: total.Second(), Penalty: 1e5, LeastSecond: 1, Density: n / total.Second(), MostRows: 2 * n, Margin: 1}
		change(&l)
		got := same(t, func() [2][Band]float64 { h.Cuts(256, &l); return [2][Band]float64{l.Worth, l.Bin} })
		for j := range Band {
			var best, bin, rows float64
			for b := 255; b > 0; b-- {
				above := h.Sum(j, b)
				below := total - above
				rows += math.Round(h[b][j].Second() * l.Density)
				worth := above.First()*above.First()/(above.Second()+l.Penalty) + below.First()*below.First()/(below.Second()+l.Penalty)
				if worth > max(best, l.Bar) && rows >= l.LeastRows && rows <= l.MostRows && min(above.Second(), below.Second()) >= l.LeastSecond {
					best, bin = worth, float64(b)
				}
			}
			if math.Abs(got[0][j]-best) > 1e-12*best || got[1][j] != bin {
				t.Errorf("%+v: feature %d is worth %v at %v, want %v at %v", l, j, got[0][j], got[1][j], best, bin)
			}
		}
	}
}

func TestPartitionKeepsTheOrder(t *testing.T) {
	bins, _, all := binnedRows(200)
	column := make([]uint8, len(bins), len(bins)+Overread)
	for i, b := range bins {
		column[i] = b[0]
	}
	for _, n := range []int{0, 5, 16, 64, 199} {
		for _, bin := range []uint8{0, 100, 200, 255} {
			given := all[len(all)-n:]
			below := slices.DeleteFunc(slices.Clone(given), func(r int32) bool { return column[r] > bin })
			above := slices.DeleteFunc(slices.Clone(given), func(r int32) bool { return column[r] <= bin })
			levels(func(name string) {
				rows := slices.Clone(given)
				if kept := Partition(rows, make([]int32, n), column, bin); !slices.Equal(rows[:kept], below) || !slices.Equal(rows[kept:], above) {
					t.Errorf("%s divides %d rows at %d wrongly", name, n, bin)
				}
			})
		}
	}
}
