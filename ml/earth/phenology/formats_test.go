package phenology

import (
	"strings"
	"testing"

	"ecotone/ml/read"
	"ecotone/ml/table"
)

// Winter days in °F could pass for °C, so values alone must not decide.
func TestUnstatedUnitIsAskedFor(t *testing.T) {
	order, err := read.From(t.Context(), "order.csv", strings.NewReader("STATION,DATE,TAVG\nUSC00000001,2020-01-01,41\n"), read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r := weatherReader{source: source{order, table.Guess(order)}, rows: []int{0}}
	if _, err := r.mean(r.thermometers()); err == nil || !strings.Contains(err.Error(), `set unit = "fahrenheit"`) {
		t.Errorf("got the error %v", err)
	}
	r.Unit = "fahrenheit"
	if mean, err := r.mean(r.thermometers()); err != nil || mean[0] != 5 {
		t.Errorf("got %v and the error %v, want 5 °C", mean, err)
	}
}
