package svm

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml"
	"ecotone/ml/mltest"
	"ecotone/ml/progress"
)

func fitted(ctx context.Context, d ml.Dataset, v ml.Values) (*model, error) {
	c, err := ml.Model{Kind: Kind, Values: v}.Fit(ctx, d, 1)
	m, _ := c.(*model)
	return m, err
}

// decided returns the decision values, a row for each machine.
func decided(m *model, x ml.Matrix) ml.Matrix {
	out := ml.Matrix{Rows: len(m.Machines), Cols: x.Rows}
	for _, values := range m.decisions(new(tally), x) {
		for _, v := range values {
			out.Data = append(out.Data, float64(v))
		}
	}
	return out
}

func TestAgainstScikitLearn(t *testing.T) {
	var ref struct {
		X, Queries []float64
		Y          []int32
		Cases      []struct {
			Values    ml.Values
			Decisions []float64
			Classes   []int32
		}
	}
	mltest.OK(t, json.Unmarshal([]byte(mltest.Read("testdata/reference.json")), &ref))
	d := ml.Dataset{X: ml.Matrix{Rows: len(ref.Y), Cols: 3, Data: ref.X}, Y: ref.Y, Schema: make(ml.Schema, 3), Classes: 4}
	x := ml.Matrix{Rows: len(ref.Queries) / 3, Cols: 3, Data: ref.Queries}
	for _, c := range ref.Cases {
		t.Run(fmt.Sprint(c.Values), func(t *testing.T) {
			m := mltest.Must(fitted(t.Context(), d, c.Values))
			for i, got := range decided(m, x).Data {
				mltest.Near(t, 0.01*(1+math.Abs(got)), []float64{got}, c.Decisions[i])
			}
			p, claims := mltest.Answers(m, x, 4), make([]int32, x.Rows)
			m.Claims(claims, x)
			for i, want := range c.Classes {
				wantClaims := int32(1)
				if m.OneVsRest {
					wantClaims = 0
					for at := i; at < len(c.Decisions); at += x.Rows {
						if c.Decisions[at] > 0 {
							wantClaims++
						}
					}
				}
				if got := ml.Best(p.Row(i)); got != want || claims[i] != wantClaims {
					t.Errorf("row %d gets class %d and %d claims, want %d and %d", i, got, claims[i], want, wantClaims)
				}
			}
		})
	}
}

// TestOptimal checks the Karush–Kuhn–Tucker conditions in double precision, at sizes that shrink and overflow the cache.
func TestOptimal(t *testing.T) {
	ctx := t.Context()
	check := func(t rapid.TB, d ml.Dataset, c, gamma float64) {
		m := mltest.Must(fitted(ctx, d, ml.Values{"c": c, "gamma": gamma}))
		machine, sum := m.Machines[0], 0.0
		for i := range d.X.Rows {
			f, weight := machine.Bias, 0.0
			for k, vector := range machine.Vectors {
				distance2 := 0.0
				for j, v := range m.Support.Row(int(vector)) {
					distance2 += (v - d.X.Row(i)[j]) * (v - d.X.Row(i)[j])
				}
				if f += machine.Weights[k] * math.Exp(-gamma*distance2); distance2 == 0 {
					weight = machine.Weights[k]
				}
			}
			y := float64(1 - 2*d.Y[i])
			if sum += weight; y*weight < 0 || y*weight > c || y*weight < c && y*f < 0.998 || weight != 0 && y*f > 1.002 {
				t.Fatalf("row %d has weight %g and margin %g", i, y*weight, y*f)
			}
		}
		if math.Abs(sum) > 1e-9 {
			t.Fatalf("the weights sum to %g", sum)
		}
	}
	check(t, mltest.Blobs(4000, 3, 2, 1), 10, 4)
	mltest.Property(t, func(t *rapid.T) {
		d := mltest.Blobs(rapid.IntRange(2, 900).Draw(t, "rows"), rapid.IntRange(1, 5).Draw(t, "features"), 2, rapid.Uint64().Draw(t, "seed"))
		check(t, d, rapid.Float64Range(0.01, 50).Draw(t, "c"), rapid.Float64Range(0.01, 5).Draw(t, "gamma"))
	})
}

func TestVote(t *testing.T) {
	for _, c := range []struct {
		decisions []float64 // of the pairs 01, 02 and 12
		want      int32
	}{
		{[]float64{0.1, -5, 3}, 0}, // one vote each, and the first class has the worst margin
		{[]float64{0, 0, 0}, 2},
		{[]float64{-1e-9, 9, 1e-9}, 1},
		{[]float64{1e300, -1e300, -1}, 2},
	} {
		m := &model{Kernel: similarity{Name: radial, Gamma: 1, Degree: 1, Origin: []float64{0}},
			Classes: []int32{0, 1, 2}, Counts: make([]int, 3), Support: ml.NewMatrix(0, 1)}
		for _, bias := range c.decisions {
			m.Machines = append(m.Machines, machine{Bias: bias})
		}
		mltest.OK(t, m.Restore(1, 3))
		if p := mltest.Answers(m, ml.NewMatrix(1, 1), 3).Data; ml.Best(p) != c.want || !ml.Finite(p) {
			t.Errorf("decisions %v give %v, want class %d", c.decisions, p, c.want)
		}
	}
}

func TestProbabilitiesFollowDecisions(t *testing.T) {
	x := mltest.Blobs(50, 2, 2, 2).X
	m := mltest.Must(fitted(t.Context(), mltest.Blobs(100, 2, 2, 1), nil))
	p := mltest.Answers(m, x, 2)
	for i, f := range decided(m, x).Data {
		mltest.Near(t, 1e-4, p.Row(i)[:1], 1/(1+math.Exp(-3*f)))
	}
}

func TestOffsetChangesNothing(t *testing.T) {
	for _, name := range []string{radial, linear} {
		d, v := mltest.Blobs(100, 2, 3, 1), ml.Values{"kernel": name}
		want := decided(mltest.Must(fitted(t.Context(), d, v)), d.X)
		for i := range d.X.Data {
			d.X.Data[i] += 1e8
		}
		mltest.Near(t, 0.01, decided(mltest.Must(fitted(t.Context(), d, v)), d.X).Data, want.Data...)
	}
}

func TestOneClassOrEqualRows(t *testing.T) {
	for _, scheme := range []string{"ovo", "ovr"} {
		d, v := mltest.Blobs(9, 2, 2, 1), ml.Values{"scheme": scheme}
		clear(d.X.Data)
		if p := mltest.Answers(mltest.Must(fitted(t.Context(), d, v)), d.X, 2); ml.Best(p.Row(0)) != 0 {
			t.Errorf("%s: equal rows give %v, want the commoner class", scheme, p.Row(0))
		}
		d.Y = slices.Repeat([]int32{1}, 9)
		mltest.Near(t, 0, mltest.Answers(mltest.Must(fitted(t.Context(), d, v)), d.X, 2).Data[:2], 0, 1)
	}
}

// noise returns rows whose classes cannot be told apart, with the first feature scaled.
func noise(rows int, scale float64) ml.Dataset {
	d := mltest.Blobs(rows, 3, 1, 1)
	d.Classes = 2
	for i := range rows {
		d.Y[i], d.X.Row(i)[0] = int32(i%2), d.X.Row(i)[0]*scale
	}
	return d
}

func TestHopelessFitsEnd(t *testing.T) {
	mltest.Refused(t, mltest.Err(fitted(t.Context(), noise(60, 1e20), ml.Values{"kernel": linear})), "too large", "scale")
	mltest.Refused(t, mltest.Err(fitted(t.Context(), noise(60, 1e200), nil)), "too large", "scale")
	mltest.Refused(t, mltest.Err(fitted(t.Context(), noise(60, 1e4), ml.Values{"kernel": linear, "c": 1e9})), "does not settle", "lower c")
	mltest.Refused(t, ml.Model{Kind: Kind}.Check(ml.Shape{Rows: 999, Features: 2, Classes: 300}), "300 classes", "ovr")
}

func TestCancelWhileSolving(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ctx = progress.With(ctx, func(_ string, done float64) {
		if done > 0 && done < 1 {
			cancel()
		}
	})
	mltest.Refused(t, mltest.Err(fitted(ctx, noise(2000, 1), nil)), "canceled")
}
