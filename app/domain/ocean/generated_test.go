package ocean_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/app/output"
	"ecotone/app/recipe"
	"ecotone/app/studytest"
	"ecotone/ml/classify/tree"
	"ecotone/ml/mltest"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

func TestASaltyWaterSplitsInTheMiddleOfItsSalinityGap(t *testing.T) {
	waters := []struct {
		name     string
		freshest float64
	}{{"NADW", 34.8}, {"NACW", 35.91}, {"MOW", 36.4}}
	text := studytest.Lines("WaterMass,Temperature_C,Salinity_PSU,WaterMass_LongName", 60, func(i int) string {
		w := waters[i%3]
		return fmt.Sprintf("%s,%d,%.2f,Generated %s", w.name, 3+i%11, w.freshest+0.01*float64(i/3), w.name)
	})
	rows := mltest.Must(studytest.FromText(t, text).Rows(t.Context()))
	salty := int32(slices.Index(rows.ClassNames(), "MOW"))
	splits := mltest.Must(tree.Explore(rows.Data, rows.Data.Schema.Index("Salinity_PSU"), salty))
	// The gap is from 36.1 to 36.4. A third of the rows are MOW, so a clean split gains 2 · ⅓ · ⅔.
	mltest.Near(t, 1e-6, []float64{splits.Threshold(splits.Best), splits.Gain[splits.Best]}, 36.25, 4.0/9)
}

func columnOf(t *table.Table, name string) *table.Column {
	return t.Columns[slices.IndexFunc(t.Columns, func(c *table.Column) bool { return c.Name == name })]
}

// asExchangeFile writes cleaned bottles as a ship would: in-situ temperature on the scale of 1968, and no depth.
// Every tenth salinity is spoilt, and flagged as bad.
func asExchangeFile(clean *table.Table) string {
	var text strings.Builder
	text.WriteString("BOTTLE,20000101GENERATED\n")
	text.WriteString("EXPOCODE,STNNBR,CASTNO,LATITUDE,LONGITUDE,CTDPRS,CTDTMP,CTDSAL,CTDSAL_FLAG_W\n")
	text.WriteString(",,,,,DBAR,IPTS-68,PSS-78,\n")
	for row := range clean.Rows {
		cell := func(name string) string { return columnOf(clean, name).Text(row) }
		salinity := cell("Salinity_PSU") + ",2"
		if row%10 == 0 {
			salinity = "30,4"
		}
		temperature := 1.00024 * columnOf(clean, "Temperature_C").Values[row]
		fmt.Fprintf(&text, "TEST,%s,1,%s,%s,%s,%.4f,%s\n",
			cell("Station"), cell("Latitude"), cell("Longitude"), cell("Pressure_dbar"), temperature, salinity)
	}
	return text.String() + "END_DATA\n"
}

func TestBottlesInExchangeFormatAreClassifiedAsTheCleanedOnesAre(t *testing.T) {
	s := studytest.Waters()
	model := mltest.Must(s.Model(t.Context(), "knn"))
	classify := func(file string) *table.Column {
		out := filepath.Join(t.TempDir(), "out.csv")
		mltest.Must(output.Prediction{Model: model, Input: recipe.Apply{Source: recipe.Source{File: file}}}.Write(t.Context(), s, out))
		return columnOf(mltest.Must(read.File(t.Context(), out, read.Options{})), "Predicted")
	}
	// Its potential temperatures were computed by GSW.
	const cleanFile = "../../../assets/examples/water-masses/woce-a03-bottles.csv"
	clean := mltest.Must(read.File(t.Context(), cleanFile, read.Options{}))
	got := classify(mltest.Write(t, t.TempDir(), "generated_hy1.csv", asExchangeFile(clean)))
	want := classify(cleanFile)
	differing := 0
	for row := range clean.Rows {
		switch {
		case row%10 == 0 && got.Text(row) != "":
			t.Fatalf("bottle %d is flagged as bad, but is classified as %s", row, got.Text(row))
		case row%10 != 0 && got.Text(row) != want.Text(row):
			differing++
		}
	}
	if differing > 2 || len(want.Levels) < 3 { // rounding may move a bottle that lies on a boundary
		t.Errorf("%d of %d bottles differ, among the classes %v", differing, clean.Rows, want.Levels)
	}
}
