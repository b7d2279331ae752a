package phenology

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"ecotone/ml"
)

// signs are what a heat sum overlooks: the year, for slow changes in the trees or their
// surroundings, and the warmth of the last day and the last three, since weather persists.
type signs [3]float64

// signsOf measures warmth against the normal. It fades as the days ahead, on which it could act, run out.
func signsOf(now moment, normal []float64, ahead float64) signs {
	warmth := func(days int, fade float64) float64 {
		sum := 0.0
		for d := max(now.day-days+1, 0); d <= min(now.day, len(normal)-1); d++ {
			if known(now.soFar[d]) {
				sum += now.soFar[d] - normal[d]
			}
		}
		return sum / float64(days) * min(max(ahead/fade, 0), 1)
	}
	return signs{float64(now.year), warmth(1, 3), warmth(3, 5)}
}

// correction is the days to add to a forecast: Intercept + Slopes · signs.
type correction struct {
	Intercept float64 `cbor:"Intercept"`
	Slopes    signs   `cbor:"Slopes"`
}

func (c *correction) of(s signs) float64 { return c.Intercept + floats.Dot(c.Slopes[:], s[:]) }

func (c *correction) sound() bool {
	return c == nil || ml.Finite(c.Slopes[:]) && ml.Finite([]float64{c.Intercept})
}

// correct fits each site's correction to the errors of its forecasts for the training rows.
func (m *thermal) correct(ctx context.Context, d ml.Dataset) error {
	const (
		fewestYears = 10
		stride      = 3 // neighbouring days say much the same
	)
	look, seen, misses := m.looker(), map[*place][]signs{}, map[*place][]float64{}
	for i := 0; i < d.X.Rows; i += stride {
		if err := ctx.Err(); err != nil {
			return err
		}
		if now := momentOf(d.X.Row(i)); m.placeOf(now.site) != nil && known(now.soFar[now.day]) {
			o := look(now)
			seen[o.place] = append(seen[o.place], o.signs)
			misses[o.place] = append(misses[o.place], d.Targets[i].Value-o.days)
		}
	}
	for p := range seen {
		if len(p.Years) >= fewestYears && len(seen[p]) >= fewestYears {
			p.Correction = ridge(seen[p], misses[p])
		}
	}
	return nil
}

// ridge regresses y on the standardised signs, with a penalty of 0.4 for each row.
func ridge(rows []signs, y []float64) *correction {
	const penalty = 0.4
	var means signs
	x, scatter, along := mat.NewDense(len(rows), len(means), nil), &mat.SymDense{}, mat.NewVecDense(len(means), nil)
	for i := range rows {
		x.SetRow(i, rows[i][:])
	}
	stat.CovarianceMatrix(scatter, x, nil)
	for j := range means {
		column := mat.Col(nil, j, x)
		means[j] = stat.Mean(column, nil)
		along.SetVec(j, stat.Covariance(column, y, nil))
		scatter.SetSym(j, j, (1+penalty)*scatter.At(j, j)+1e-6) // the least bit more serves a sign that never varies
	}
	c := new(correction)
	if err := mat.NewVecDense(len(means), c.Slopes[:]).SolveVec(scatter, along); err != nil {
		return nil
	}
	c.Intercept = stat.Mean(y, nil) - c.of(means)
	return c
}

// stillToCome returns the median of a normal forecast, given that the event has not come by the end of today.
func stillToCome(days, spread float64) float64 {
	const today = 0.5
	z := (today - days) / max(spread, 0.1)
	if z > 6 || math.IsNaN(z) { // long overdue
		return 1
	}
	return days - spread*distuv.UnitNormal.Quantile(distuv.UnitNormal.Survival(z)/2)
}
