package quantity_test

import (
	"testing"

	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
)

func TestQuantityText(t *testing.T) {
	spellings := map[string]quantity.Quantity{
		"Temperature":         {Role: quantity.Temperature, Kind: quantity.InSitu},
		"salinity":            {Role: quantity.Salinity, Kind: quantity.Practical},
		"BOTTOM_DEPTH":        {Role: quantity.BottomDepth},
		"in_situ_temperature": {Role: quantity.Temperature, Kind: quantity.InSitu},
	}
	for _, q := range quantity.All() {
		text, _ := q.MarshalText()
		spellings[string(text)] = q
	}
	var got quantity.Quantity
	for text, want := range spellings {
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	mltest.Refused(t, got.UnmarshalText([]byte("lattitude")), `the nearest is "latitude"`)
}
