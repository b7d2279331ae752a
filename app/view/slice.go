package view

import (
	"context"
	"math"
	"slices"
	"strings"

	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/parallel"
	"ecotone/ml/transform"
	"ecotone/plots/plotter"
)

// holdPrefix starts the name of the option that holds a column of a slice.
const holdPrefix = "hold "

// mostStated is how many of a slice's held values have a control, and are in its caption.
const mostStated = 30

// chooseHeld asks where to hold each column that is no axis. By default that is its median, or its most common level.
func (a *mapAxes) chooseHeld(ctx context.Context, form *Form) error {
	a.held = make([]float64, len(a.schema))
	ranges := make([]plotter.Range, len(a.schema))
	err := parallel.For(ctx, len(a.schema), func(j int) error {
		if j != a.across && j != a.up {
			known := slices.DeleteFunc(a.x.Column(j), math.IsNaN)
			a.held[j] = transform.UsualValue(a.schema[j], known)
			ranges[j] = plotter.RangeOf(known)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for j, v := range a.schema {
		form.Unless(j >= mostStated+2, func() {
			switch name := holdPrefix + v.Name; {
			case j == a.across || j == a.up:
			case v.Type == ml.Category:
				level := form.Choice(name, v.Name, v.Levels[int(a.held[j])], v.Levels)
				a.held[j] = float64(slices.Index(v.Levels, level))
			default:
				a.held[j] = form.Number(name, v.Name, a.held[j], ranges[j])
			}
		})
	}
	return nil
}

func (a mapAxes) place(row []float64, x, y float64) {
	copy(row, a.held)
	row[a.across], row[a.up] = x, y
}

func (a mapAxes) sliceCaption() string {
	var stated []string
	for j, v := range a.schema {
		switch {
		case j == a.across || j == a.up:
		case v.Type == ml.Category:
			stated = append(stated, v.Name+"\u00a0"+v.Levels[int(a.held[j])])
		default:
			stated = append(stated, v.Name+"\u00a0"+words.Rounded(a.held[j], 3))
		}
	}
	if len(stated) > mostStated {
		stated = append(stated[:mostStated], "and others")
	}
	return "A slice at " + strings.Join(stated, ", ") + "."
}
