package ml_test

import (
	"math"
	"testing"

	"ecotone/ml"
	"ecotone/ml/classify/knn"
	"ecotone/ml/mltest"
)

func TestKeysFollowMeaningNotSpelling(t *testing.T) {
	key := func(v ml.Values) string { return ml.Model{Kind: knn.Kind, Values: v}.Key() }
	if key(nil) != key(ml.Values{"k": 5.0, "weights": "Uniform"}) {
		t.Error("the defaults, spelled out, have another key")
	}
	for _, v := range []ml.Values{{"K": 3}, {"k": "5"}, {"kk": 5}} {
		if key(v) == key(nil) {
			t.Errorf("%v has the key of the defaults", v)
		}
	}
}

func TestRefusalStatesALoneLowerBound(t *testing.T) {
	p := ml.Param{Name: "c", Type: ml.Float, Max: math.MaxFloat64}
	mltest.Refused(t, mltest.Err(p.Accept(-1)), "at least 0")
}
