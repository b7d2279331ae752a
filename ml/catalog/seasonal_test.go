package catalog

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"ecotone/ml"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/mltest"
	"ecotone/ml/table"
)

// seasons returns eight years of random weather with an event in each April.
func seasons(t *testing.T) ml.Dataset {
	random := rand.New(rand.NewPCG(seed, 0))
	dates, means, events := &table.Column{Name: "Date", Type: table.Date}, &table.Column{Name: "Tmean", Type: table.Number}, &table.Column{Name: "Date", Type: table.Date}
	for year := 2001; year <= 2008; year++ {
		first := table.Days(time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC))
		for d := range 120 {
			dates.Values, means.Values = append(dates.Values, first+float64(d)), append(means.Values, float64(d/8+random.IntN(5)))
		}
		events.Values = append(events.Values, first+float64(92+random.IntN(9)))
	}
	weather := &table.Table{Rows: len(dates.Values), Columns: []*table.Column{dates, means}}
	return mltest.Must(phenology.Build(t.Context(), weather, nil, &table.Table{Rows: 8, Columns: []*table.Column{events}}, nil, phenology.Options{})).Seasonal()
}

// TestSeasonalConformance is TestConformance for the kinds that take seasons in place of features.
func TestSeasonalConformance(t *testing.T) {
	for _, kind := range kinds.Models {
		if kind.Input == "" {
			continue
		}
		s, d := subject{Declaration: &kind.Declaration, model: kind}, seasons(t)
		checkDeclaration(t, s)
		f := s.fit(t, d, nil)
		want, whole := answers(t, f, d.X), mltest.Must(Marshal(f))
		mltest.Near(t, 0, answers(t, mltest.Must(kinds.Unmarshal(whole)), d.X), want...)
		for i := range d.X.Rows {
			row := want[i*d.Classes:][:d.Classes]
			if mltest.Near(t, 0, answers(t, f, d.X.Slice(i, i+1)), row...); !isDistribution(row) {
				t.Fatalf("got probabilities %v", row)
			}
		}
		if !slices.Equal(whole, mltest.Must(Marshal(s.fit(t, d, nil)))) || !slices.Equal(d.X.Data, seasons(t).X.Data) {
			t.Error("a second fit differs, or the input was changed")
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := kind.Fit(ctx, d, mltest.Must(kind.Resolve(nil)), seed); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want a cancellation", err)
		}
		mltest.Refused(t, mltest.Err(s.pipeline(nil).Fit(t.Context(), training(), seed)), ml.ErrNoTargets.Error())
		random := rand.New(rand.NewPCG(1, 0))
		for range 1000 { // nothing may panic
			damaged := slices.Clone(whole)
			damaged[random.IntN(len(whole))] ^= 1 << random.IntN(8)
			if f, err := kinds.Unmarshal(damaged); err == nil && len(f.Schema) == d.X.Cols {
				answers(t, f, d.X.Slice(40, 42))
			}
		}
	}
}
