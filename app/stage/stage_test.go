package stage_test

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"ecotone/app/stage"
	"ecotone/ml/mltest"
)

type number struct{ Value int }

func (n number) Compute(ctx context.Context, _ *stage.Cache) (int, error) { return n.Value, ctx.Err() }

type sum struct{ Of []stage.Stage[int] }

func (s sum) Compute(ctx context.Context, c *stage.Cache) (int, error) {
	total := 0
	for _, part := range s.Of {
		n, err := part.Get(ctx, c)
		if err != nil {
			return 0, err
		}
		total += n
	}
	return total, nil
}

func TestKeysAreEqualOnlyForEqualValues(t *testing.T) {
	type spec struct {
		A, B []string
		Seed *int
		Of   map[string]bool
	}
	word := rapid.StringMatching(`[a1:]{0,2}`)
	specs := rapid.Custom(func(rt *rapid.T) spec {
		return spec{
			A:    append([]string{}, rapid.SliceOfN(word, 0, 2).Draw(rt, "a")...),
			B:    append([]string{}, rapid.SliceOfN(word, 0, 1).Draw(rt, "b")...),
			Seed: rapid.Ptr(rapid.IntRange(0, 1), true).Draw(rt, "seed"),
			Of:   rapid.MapOfN(word, rapid.Bool(), 0, 3).Draw(rt, "of"),
		}
	})
	rapid.Check(t, func(rt *rapid.T) {
		a, b := specs.Draw(rt, "first"), specs.Draw(rt, "second")
		mixed := spec{A: a.A, B: a.B, Seed: b.Seed, Of: a.Of}
		swapped := spec{A: a.B, B: a.A, Seed: a.Seed, Of: a.Of}
		for _, other := range []spec{a, b, mixed, swapped} {
			if same := stage.KeyOf(a) == stage.KeyOf(other); same != reflect.DeepEqual(a, other) {
				rt.Fatalf("the keys of %v and %v are equal: %v", a, other, same)
			}
		}
	})
}

func TestAFieldThatCannotGoIntoTheKeyIsRefused(t *testing.T) {
	for _, spec := range []any{struct{ hidden int }{1}, struct{ Do func() }{}} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%T has a key", spec)
				}
			}()
			stage.KeyOf(spec)
		}()
	}
}

func TestKeepHandsOnWhatIsWantedWithItsAncestorsAndByproducts(t *testing.T) {
	one, two, three := stage.New(number{1}), stage.New(number{2}), stage.New(number{3})
	wanted := stage.New(sum{[]stage.Stage[int]{one}})
	extra := stage.Byproduct(sum{[]stage.Stage[int]{wanted, one}})
	orphan := stage.Byproduct(sum{[]stage.Stage[int]{one, two}})
	c := new(stage.Cache)
	three.Pin(c, 30)
	mltest.Must(extra.Get(t.Context(), c))
	mltest.Must(orphan.Get(t.Context(), c))

	next := c.Keep(wanted)
	if !one.Known(next) || !extra.Known(next) || two.Known(next) || orphan.Known(next) {
		t.Error("the wrong results were kept")
	}
	if got := mltest.Must(three.Get(t.Context(), next)); got != 30 {
		t.Errorf("the pinned result became %d", got)
	}
}

func TestCancelledWorkIsLeftToTheNextCaller(t *testing.T) {
	c, one := new(stage.Cache), stage.New(number{1})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := one.Get(ctx, c); !errors.Is(err, context.Canceled) || one.Known(c) {
		t.Errorf("got %v", err)
	}
	later := c.Keep(one)
	mltest.Must(one.Get(t.Context(), c))
	if !one.Known(later) {
		t.Error("a later cache does not see what an earlier one has since computed")
	}
}
