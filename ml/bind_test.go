package ml_test

import (
	"math"
	"slices"
	"testing"

	"ecotone/ml"
	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

func offer(columns ...*table.Column) ml.Offer {
	t := &table.Table{Rows: max(len(columns[0].Values), len(columns[0].Codes)), Columns: columns}
	return ml.Offer{Table: t, Quantities: table.Guess(t)}
}

func numbers(name, unit string, values ...float64) *table.Column {
	return &table.Column{Name: name, Type: table.Number, Unit: unit, Values: values}
}

func bound(t *testing.T, v ml.Variable, c *table.Column) []float64 {
	t.Helper()
	o := offer(c)
	return mltest.Must(mltest.Must(ml.Schema{v}.Bind(o)).Matrix(t.Context(), o.Table)).Data
}

func TestBindingConvertsToTheVariablesUnit(t *testing.T) {
	mltest.Near(t, 1e-9, bound(t, ml.Variable{Name: "Ni", Unit: "ppm"}, numbers("ni", "wt%", 0.25)), 2500)
	mltest.Near(t, 0, bound(t, ml.Variable{Name: "Ni", Unit: "ppm"}, numbers("Ni", "", 7)), 7)
	_, err := ml.Schema{{Name: "Oxygen", Unit: "umol/kg"}}.Bind(offer(numbers("Oxygen", "ml/l", 5)))
	mltest.Refused(t, err, "Oxygen in umol/kg", "ml/l")
}

func TestBindingKeepsLongitudesAroundTheTrainingData(t *testing.T) {
	longitude := ml.Variable{Name: "Longitude", Quantity: quantity.Quantity{Role: quantity.Longitude}}
	mltest.Near(t, 0, bound(t, longitude, numbers("Longitude", "", 350, 180, 10)), -10, 180, 10)
	longitude.Meridian = 160
	mltest.Near(t, 0, bound(t, longitude, numbers("Longitude", "", -170, 170)), 190, 170)
}

func TestBindingMatchesLevelsByTheirText(t *testing.T) {
	rock := ml.Variable{Name: "Rock", Type: ml.Category, Levels: []string{"sand", "shale"}}
	levels := []string{"Shale", "coal", "sand"}
	got := bound(t, rock, &table.Column{Name: "Rock", Type: table.Text, Codes: []int32{0, 1, 2, -1}, Levels: levels})
	if !slices.Equal(got[:3], []float64{1, ml.UnseenLevel, 0}) || !math.IsNaN(got[3]) {
		t.Errorf("got %v", got)
	}
}

func TestBindingKeepsTheDirectionOfTheTrainingDepths(t *testing.T) {
	depth := ml.Variable{Name: "Depth", Quantity: quantity.Quantity{Role: quantity.Depth}}
	for _, name := range []string{"Depth", "DEPH"} {
		for _, offered := range []float64{500, -500} {
			depth.Upward = false
			mltest.Near(t, 0, bound(t, depth, numbers(name, "", offered)), 500)
			depth.Upward = true
			mltest.Near(t, 0, bound(t, depth, numbers(name, "", offered)), -500)
		}
	}
}

func TestBindingUndoesAConversionThatTheTrainingDataLacked(t *testing.T) {
	mltest.Near(t, 1e-9, bound(t, ml.Variable{Name: "Depth_cm"}, numbers("Depth_cm", "m", 0.5)), 50)
	mltest.Near(t, 1e-9, bound(t, ml.Variable{Name: "x_km", Unit: "m"}, numbers("x_km", "", 2)), 2000)
}
