package seawater

import (
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

func TestAgainstGSW(t *testing.T) {
	t.Run("cut", func(t *testing.T) { checkFile(t, "testdata/teos10-check.csv") })
	t.Run("whole", func(t *testing.T) { checkFile(t, mltest.Shared(t, "ocean/embeddable/teos10-check.csv")) })
}

func checkFile(t *testing.T, path string) {
	lines := mltest.Must(csv.NewReader(strings.NewReader(mltest.Read(path))).ReadAll())
	worst := 0.0
	for row, cells := range lines[1:] {
		v := map[string]float64{}
		for j, name := range lines[0] {
			v[name] = mltest.Must(strconv.ParseFloat(cells[j], 64))
		}
		sr, sa, p := ReferenceSalinity(v["SP"]), v["SA"], v["p"]
		for column, got := range map[string]float64{
			"SR":             sr,
			"pt0_from_SR":    PotentialFromInSitu(sr, v["t"], p),
			"CT_from_SR":     ConservativeFromInSitu(sr, v["t"], p),
			"sigma0_from_SR": Sigma(sr, ConservativeFromInSitu(sr, v["t"], p), 0),
			"sigma2":         Sigma(sa, v["CT"], 2000),
			"sigma4":         Sigma(sa, v["CT"], 4000),
			"t":              InSituFromConservative(sa, v["CT"], p),
			"z_from_p":       -DepthFromPressure(p, v["lat"]),
			"p":              PressureFromDepth(-v["z_from_p"], v["lat"]),
			"t_freezing":     FreezingPoint(sa, p),
		} {
			if worst = max(worst, math.Abs(got-v[column])); !(worst < 1e-8) {
				t.Fatalf("row %d: %s is %v, want %v", row+1, column, got, v[column])
			}
		}
	}
	t.Log("largest error:", worst)
}

func TestSalinityFromConductivity(t *testing.T) {
	// Fofonoff and Millard (1983): conductivity ratio, IPTS-68 temperature, pressure, salinity.
	for _, c := range [][4]float64{{1, 15, 0, 35}, {1.2, 20, 2000, 37.245628}, {0.65, 5, 1500, 27.995347}} {
		mltest.Near(t, 1e-6, []float64{SalinityFromConductivity(c[0]*42.914, c[1]/1.00024, c[2])}, c[3])
	}
	// Nearly fresh water, from gsw.SP_from_C.
	mltest.Near(t, 1e-12, []float64{SalinityFromConductivity(0.1, 5, 0), SalinityFromConductivity(1, 25, 10)}, 0.07592545054091583, 0.49240132450529683)
}

func TestConvertChoosesRoute(t *testing.T) {
	for _, c := range []struct {
		have []quantity.Quantity
		want quantity.Quantity
		plan string
	}{
		{of(depth, potential, potential), potential, "[1] "},
		{of(pressure, practical, practical, inSitu, depth), potential, "[3 1 0] computed from in-situ temperature, practical salinity and pressure"},
		{of(inSitu, potential, practical, absolute, pressure), sigma2, "[1 3] computed from potential temperature and absolute salinity"},
		{of(inSitu, conservative, practical, depth), potential, "[1 2] computed from conservative temperature and practical salinity"},
		{of(absolute, conductivity, inSitu, pressure), practical, "[2 1 3] computed from in-situ temperature, conductivity and pressure"},
		{of(latitude, pressure), depth, "[1 0] computed from pressure and latitude"},
		{of(depth), pressure, "[0] computed from depth, at 45° since there is no latitude"},
		{of(practical), absolute, "[0] computed from practical salinity, as reference salinity"},
		{of(inSitu, practical), potential, "no column holds potential temperature, and computing it needs pressure or depth"},
		{of(depth), sigma0, "no column holds sigma0, and computing it needs temperature and salinity"},
		{of(conductivity, depth), practical, "no column holds practical salinity, and computing it needs in-situ temperature"},
		{of(practical, depth), potential, "no column holds temperature"},
		{of(inSitu), latitude, "no column holds latitude"},
	} {
		conversion, err := Convert(c.have, c.want)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(conversion.Inputs, " ", conversion.Note)
		}
		if got != c.plan {
			t.Errorf("%v from %v: got %q, want %q", c.want, c.have, got, c.plan)
		}
	}
}

func TestEveryRouteAgrees(t *testing.T) {
	all := append(Derivable(), absolute, conductivity, latitude)
	mltest.Property(t, func(r *rapid.T) {
		c, temp, p := rapid.Float64Range(0, 35).Draw(r, "c"), rapid.Float64Range(-2, 35).Draw(r, "t"), rapid.Float64Range(0, 8000).Draw(r, "p")
		sp := SalinityFromConductivity(c, temp, p)
		sr := ReferenceSalinity(sp)
		ct := ConservativeFromInSitu(sr, temp, p)
		water := map[quantity.Quantity]float64{
			conductivity: c, inSitu: temp, pressure: p, latitude: 45, depth: DepthFromPressure(p, 45), practical: sp, absolute: sr,
			reference: sr, spiciness: Spiciness(sr, ct),
			potential: PotentialFromInSitu(sr, temp, p), conservative: ct, freezing: FreezingPoint(sr, p),
			sigma0: Sigma(sr, ct, 0), sigma2: Sigma(sr, ct, 2000), sigma4: Sigma(sr, ct, 4000),
		}
		have := rapid.Permutation(all).Draw(r, "have")[:rapid.IntRange(3, 9).Draw(r, "columns")]
		for _, want := range all {
			conversion, err := Convert(have, want)
			if err != nil {
				continue
			}
			var inputs []float64
			for _, i := range conversion.Inputs {
				inputs = append(inputs, water[have[i]])
			}
			mltest.Near(t, 1e-8, []float64{conversion.Apply(inputs)}, water[want])
			var columns [][]float64
			for _, v := range inputs {
				columns = append(columns, []float64{v, v, math.NaN(), v})
			}
			mltest.Near(t, 1e-8, conversion.ApplyToColumns(columns), water[want], water[want], math.NaN(), water[want])
			for i := range inputs {
				gap := slices.Clone(inputs)
				gap[i] = math.NaN()
				mltest.Near(t, 0, []float64{conversion.Apply(gap)}, math.NaN())
			}
		}
	})
}

func TestApplyDoesNotAllocate(t *testing.T) {
	for _, want := range Derivable() {
		c := mltest.Must(Convert(of(inSitu, conductivity, depth), want))
		if n := testing.AllocsPerRun(5, func() { c.Apply([]float64{4, 33, 2000}) }); n > 0 {
			t.Errorf("%v: %v allocations", want, n)
		}
	}
}

func TestColumnNamesReadBack(t *testing.T) {
	for _, q := range append(Derivable(), conductivity) {
		column := &table.Column{Name: ColumnName(q), Type: table.Number, Values: []float64{3}}
		if got := table.Guess(&table.Table{Rows: 1, Columns: []*table.Column{column}}); got[0] != q {
			t.Errorf("%s reads as %v, want %v", column.Name, got[0], q)
		}
	}
}

func BenchmarkApply(b *testing.B) {
	for _, want := range of(potential, sigma0, freezing, depth) {
		c := mltest.Must(Convert(of(inSitu, practical, pressure), want))
		var inputs []float64
		for _, i := range c.Inputs {
			inputs = append(inputs, []float64{4, 35, 2000}[i])
		}
		b.Run(ColumnName(want), func(b *testing.B) {
			for b.Loop() {
				c.Apply(inputs)
			}
		})
	}
}

func ExampleConvert() {
	have := []quantity.Quantity{
		{Role: quantity.Temperature, Kind: quantity.InSitu},
		{Role: quantity.Salinity, Kind: quantity.Practical},
		{Role: quantity.Depth, Kind: quantity.Pressure},
	}
	c, _ := Convert(have, quantity.Quantity{Role: quantity.Temperature, Kind: quantity.Potential})
	fmt.Printf("%.4f, %s", c.Apply([]float64{4.208, 34.969, 2022.9}), c.Note)
	// Output: 4.0346, computed from in-situ temperature, practical salinity and pressure
}

// The values are from gsw.spiciness0 and gsw.O2sol_SP_pt, version 3.6.21.
func TestSpicinessAndOxygenSolubility(t *testing.T) {
	for _, c := range [][4]float64{
		{0, 4, -24.4698365957, 409.625896606},
		{7, 18, -17.9704713633, 282.59442583},
		{34.3, -1.8, -0.682133566289, 366.908621161},
		{35, 10, 1.13923410103, 274.595664486},
		{40, 30, 10.1801902536, 184.855503095},
	} {
		mltest.Near(t, 1e-8, []float64{Spiciness(c[0], c[1]), OxygenSolubility(c[0], c[1])}, c[2], c[3])
	}
}

// The values are from gsw.Nsquared, brought to the samples' pressures by numpy.interp.
func TestStratification(t *testing.T) {
	want := []float64{2.47193349053e-05, 1.66811620504e-05, 5.73673955157e-06, 2.36353788026e-06, 9.3063788451e-07}
	cast := []Sample{
		{36.5, 19, 10, 36},
		{35.9, 11.5, 500, 36},
		{36.3, 10.9, 1100, 36},
		{35.1, 3.4, 2500, 36},
		{35.05, 1.9, 5000, 36},
	}
	mltest.Near(t, 1e-12, Stratification(cast), want...)

	// Order, repeated levels and gaps make no difference.
	mixed := []Sample{cast[4], {35.8, 11, 500, 36}, cast[2], {math.NaN(), 5, 2000, 36}, cast[0], cast[3], {36, 12, 500, 36}}
	mltest.Near(t, 1e-12, Stratification(mixed), want[4], want[1], want[2], math.NaN(), want[0], want[3], want[1])
	replicated := slices.Concat(cast[:3], []Sample{{35.11, 3.3, 2499, 36}, {35.09, 3.5, 2501, 36}}, cast[4:])
	mltest.Near(t, 1e-8, Stratification(replicated), want[0], want[1], want[2], want[3], want[3], want[4])
	mltest.Near(t, 0, Stratification(cast[:1]), math.NaN())
}
