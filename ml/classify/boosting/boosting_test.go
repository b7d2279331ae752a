package boosting

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

func fitted(t testing.TB, d ml.Dataset, v ml.Values) *Model {
	t.Helper()
	return mltest.Must(fit(t.Context(), d, mltest.Must(Kind.Resolve(v))))
}

// TestAgreesWithLightGBM compares with the values that testdata/reference.py prints.
func TestAgreesWithLightGBM(t *testing.T) {
	var reference struct {
		X, Queries []float64
		Y          []int32
		Cases      []struct {
			Classes          int
			Values           ml.Values
			Want, Importance []float64
		}
	}
	mltest.OK(t, json.Unmarshal([]byte(mltest.Read("testdata/reference.json")), &reference))
	for _, c := range reference.Cases {
		t.Run(fmt.Sprint(c.Classes, c.Values), func(t *testing.T) {
			d := mltest.Blobs(len(reference.Y), 3, c.Classes, 0)
			d.X.Data = reference.X
			for i, y := range reference.Y {
				d.Y[i] = min(y, int32(c.Classes-1))
			}
			m := fitted(t, d, c.Values)
			mltest.Near(t, 1e-5, mltest.Answers(m, ml.Matrix{Rows: len(reference.Queries) / 3, Cols: 3, Data: reference.Queries}, c.Classes).Data, c.Want...)
			mltest.Near(t, 1e-5, m.Importance(3), c.Importance...)
		})
	}
}

func TestClassesWithoutRowsChangeNothing(t *testing.T) {
	d := mltest.Blobs(200, 10, 3, 1)
	want := mltest.Answers(fitted(t, d, nil), d.X, 3)
	d.Classes = 7
	for i := range d.Y {
		d.Y[i] = 2*d.Y[i] + 1
	}
	got := mltest.Answers(fitted(t, d, nil), d.X, 7)
	for i := range got.Rows {
		w := want.Row(i)
		mltest.Near(t, 0, got.Row(i), 0, w[0], 0, w[1], 0, w[2], 0)
	}
}

func TestTooFewRowsToSplitGiveTheClassShares(t *testing.T) {
	d := mltest.Blobs(4, 1, 3, 1)
	mltest.Near(t, 1e-15, mltest.Answers(fitted(t, d, nil), d.X, 3).Data[:3], 0.5, 0.25, 0.25)
	clear(d.Y)
	m := fitted(t, d, nil)
	mltest.OK(t, m.Restore(1, 3))
	mltest.Near(t, 0, mltest.Answers(m, d.X, 3).Data[:3], 1, 0, 0)
}

func TestRecklessSettingsStayFinite(t *testing.T) {
	for _, classes := range []int{2, 30} {
		d := mltest.Blobs(900, 4, classes, 1)
		for i := 40; i < len(d.Y); i++ {
			d.Y[i] %= 2
		}
		m := fitted(t, d, ml.Values{"rate": 1, "l2": 0, "rounds": 200})
		mltest.OK(t, m.Restore(4, classes))
		if !ml.Finite(mltest.Answers(m, d.X, classes).Data) {
			t.Errorf("%d classes get probabilities that are not finite", classes)
		}
	}
}

func TestBinsFollowTheirEdges(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		x := mltest.Blobs(rapid.IntRange(1, 3000).Draw(t, "rows"), 1, 2, 1).X
		grain, floor := rapid.Float64Range(1, 1000).Draw(t, "grain"), rapid.Float64Range(-3, 3).Draw(t, "floor")
		for i, v := range x.Data {
			x.Data[i] = math.Round(max(v, floor) * grain)
		}
		b := mltest.Must(bin(t.Context(), x))
		for i, v := range x.Data {
			if want, _ := slices.BinarySearch(b.edges[0], v); int(b.columns[0][i]) != want || want >= maxBins {
				t.Fatalf("%v is in bin %d, not %d", v, b.columns[0][i], want)
			}
		}
	})
}

func TestRestoreRefusesDamage(t *testing.T) {
	for _, damage := range []func(*Model){
		func(m *Model) { m.Classes[2] = 3 },
		func(m *Model) { m.Start = nil },
		func(m *Model) { m.Gains[0] = -1 },
		func(m *Model) { m.Rounds[0] = m.Rounds[0][:1] },
		func(m *Model) { m.Rounds[0][0].Values[0] = math.NaN() },
		func(m *Model) { m.Rounds[0][0].Values = m.Rounds[0][0].Values[:1] },
		func(m *Model) { m.Rounds[0][0].Forks[0].Next[0] = 0 },
	} {
		m := fitted(t, mltest.Blobs(90, 2, 3, 1), ml.Values{"rounds": 1})
		mltest.OK(t, m.Restore(2, 3))
		damage(m)
		mltest.Refused(t, m.Restore(2, 3), "do not fit")
	}
}
