package climate

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"ecotone/ml/mltest"
	"ecotone/ml/read"

	"pgregory.net/rapid"
)

// year has one value from April to September, and another in the other months.
func year(summer, winter float64) [12]float64 {
	return [12]float64{winter, winter, winter, summer, summer, summer, summer, summer, summer, winter, winter, winter}
}

func TestRulesAtTheirLimits(t *testing.T) {
	for _, c := range []struct {
		want                               string
		warm, cold, summerRain, winterRain float64
	}{
		{"EF", -0.1, -30, 0, 0}, {"ET", 0, -30, 0, 0}, {"ET", 9.9, 5, 90, 90},
		{"BWh", 24, 16, 22.5, 22.5}, {"BSh", 24, 16, 23, 22.5}, {"Cfa", 24, 16, 45, 45},
		{"BWk", 20, 10, 0, 25}, {"BSk", 20, 10, 90, 0}, {"Cwb", 20, 10, 97, 0}, {"Csb", 20, 10, 0, 50},
		{"Af", 25, 18, 60, 60}, {"Am", 25, 18, 200, 50}, {"Aw", 25, 18, 150, 50}, {"As", 25, 18, 50, 150},
		{"Csa", 22, 5, 39, 118}, {"Cfa", 22, 5, 40, 200}, {"Cfa", 22, 5, 39, 117},
		{"Cfb", 10, -2.9, 80, 80}, {"Dfb", 10, -3, 80, 80}, {"Dwa", 22, -9, 101, 10}, {"Dfa", 22, -9, 100, 10},
		{"", math.NaN(), 0, 0, 0}, {"", 0, 0, 0, math.NaN()},
	} {
		north := kottek(year(c.warm, c.cold), year(c.summerRain, c.winterRain), true)
		south := kottek(year(c.cold, c.warm), year(c.winterRain, c.summerRain), false)
		if north != c.want || south != c.want {
			t.Errorf("%+v is %q in the north and %q in the south", c, north, south)
		}
	}
	for coldest, want := range map[float64]string{0: "Cfc", -37.9: "Dfc", -38: "Dfd"} {
		if got := kottek([12]float64{coldest, 0, 0, 0, 9, 12, 15, 12}, year(50, 50), true); got != want {
			t.Errorf("a January of %v gives %s, want %s", coldest, got, want)
		}
	}
	if !NewYear(year(20, 10), year(0, 0)).SummerIsNorthern || NewYear(year(10, 20), year(0, 0)).SummerIsNorthern {
		t.Error("the warm half-year is not the summer")
	}
}

func TestADesertWithAMeanOfExactly18IsHot(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		var temperature [12]float64
		left := 12 * 180 // tenths of a degree
		for month := range 11 {
			tenths := rapid.IntRange(150, 210).Draw(t, "tenths")
			temperature[month] = float64(tenths) / 10
			left -= tenths
		}
		temperature[11] = float64(left) / 10
		if a, b := kottek(temperature, year(0, 0), true), beck(temperature, year(0, 0)); a != "BWh" || b != "BWh" {
			t.Fatalf("got %s and %s", a, b)
		}
	})
}

func kottek(temperature, precipitation [12]float64, north bool) string {
	return new(NewYear(temperature, precipitation)).Kottek(north)
}

func beck(temperature, precipitation [12]float64) string {
	return new(NewYear(temperature, precipitation)).Beck()
}

func TestBecksRulesAtTheirLimits(t *testing.T) {
	for _, c := range []struct {
		want                               string
		warm, cold, summerRain, winterRain float64
	}{
		{"EF", 0, -30, 0, 0}, {"ET", 0.1, -30, 0, 0}, {"ET", 10, 5, 90, 90}, {"BWk", 9, 5, 1, 1},
		{"BWh", 24, 16, 22, 22}, {"BSh", 24, 16, 22.5, 22.5}, {"Cfa", 24, 16, 45, 45},
		{"Cfb", 20, 10, 55, 25}, {"BSk", 20, 10, 57, 23}, {"Csb", 20, 10, 14, 43},
		{"Af", 25, 18, 60, 60}, {"Am", 25, 18, 200, 50}, {"Aw", 25, 18, 150, 50}, {"Aw", 25, 18, 50, 150},
		{"Cfb", 11, 0.1, 80, 80}, {"Dfb", 11, 0, 80, 80}, {"Dwa", 22, -9, 101, 10}, {"Dfa", 22, -9, 100, 10},
		{"", math.NaN(), 0, 0, 0}, {"", 0, 0, 0, math.NaN()},
	} {
		north := beck(year(c.warm, c.cold), year(c.summerRain, c.winterRain))
		south := beck(year(c.cold, c.warm), year(c.winterRain, c.summerRain))
		if north != c.want || south != c.want {
			t.Errorf("%+v is %q in the north and %q in the south", c, north, south)
		}
	}
}

// agreement returns the percentage of a table's rows whose class the rules give.
func agreement(t *testing.T, path string, rules func(temperature, precipitation [12]float64, north bool) string) float64 {
	t.Helper()
	world := mltest.Must(read.File(t.Context(), path, read.Options{}))
	right := 0.0
	for row := range world.Rows {
		var temperature, precipitation [12]float64
		for month := range 12 {
			temperature[month] = world.Columns[3+month].Values[row]
			precipitation[month] = world.Columns[15+month].Values[row]
		}
		if rules(temperature, precipitation, world.Columns[0].Values[row] > 0) == world.Columns[2].Text(row) {
			right++
		}
	}
	return 100 * right / float64(world.Rows)
}

// The expected shares are those that the tables' compilers found with their own code.
func TestRulesAgainstThePublishedMaps(t *testing.T) {
	t.Run("Beck", func(t *testing.T) {
		rules := func(temperature, precipitation [12]float64, _ bool) string { return beck(temperature, precipitation) }
		const example = "../../../assets/examples/climates/koppen-1991-2020.csv.gz"
		mltest.Near(t, 0.05, []float64{agreement(t, example, rules)}, 81.3)
	})
	t.Run("Kottek", func(t *testing.T) {
		mltest.Near(t, 0.05, []float64{agreement(t, mltest.Shared(t, "climate/reference/koppen.csv.gz"), kottek)}, 81.7)
	})
}

func TestEveryClassIsDistinct(t *testing.T) {
	names, colours := map[string]bool{}, map[color.NRGBA]bool{}
	for code := range classes {
		name, colour, _ := Describe(code)
		names[name], colours[colour] = true, true
	}
	if _, _, ok := Describe("AABW"); ok || len(names) != 31 || len(colours) != 31 {
		t.Errorf("got %d names and %d colours; a water mass is known: %v", len(names), len(colours), ok)
	}
}

func ExampleYear_Kottek() {
	temperature := [12]float64{5, 5, 7, 9, 13, 16, 18, 18, 15, 11, 8, 6}
	precipitation := [12]float64{55, 40, 42, 44, 49, 45, 45, 50, 49, 69, 59, 55}
	place := NewYear(temperature, precipitation)
	code := place.Kottek(place.SummerIsNorthern)
	name, colour, _ := Describe(code)
	fmt.Println(code, name, colour)
	// Output: Cfb Warm temperate, fully humid, warm summer {0 80 0 255}
}
