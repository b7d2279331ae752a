package gui

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

// askAxes lets a person set a figure's title, and the labels and bounds of its axes. The study keeps them.
func (p *pane) askAxes() {
	name, f := p.kind.Name, p.shown.figure
	settings, texts := p.w.doc.Recipe().Figures[name], map[string]*widgets.Field{}
	form := widget.NewForm()
	text := func(label, key, now string) {
		own, _ := settings[key].(string)
		texts[key] = widgets.Entry(own, nil)
		texts[key].PlaceHolder = widgets.Shorten(now, 50)
		form.Append(label, texts[key])
	}
	text("Title", figures.TitleKey, f.Title)
	x, y := f.Axes(0, p.view.view)
	axes, rangeKeys := []plots.Axis{x, y}, []string{figures.XRangeKey, figures.YRangeKey}
	var ends [2][2]*widgets.Field
	for i, a := range axes {
		way := []string{"Across", "Up"}[i]
		text(way+": label", []string{figures.XLabelKey, figures.YLabelKey}[i], a.Label)
		for end, v := range []float64{a.Min, a.Max} {
			ends[i][end] = widgets.Entry(boundText(a, v), nil)
		}
		form.Append(way+": from, to", container.NewGridWithColumns(2, ends[i][0], ends[i][1]))
	}
	p.w.dialogs.Form("Title and axes", "Apply", form, func() (func(), error) {
		changes := recipe.Settings{}
		for key, entry := range texts {
			if changes[key] = nil; entry.Text != "" {
				changes[key] = entry.Text
			}
		}
		for i, a := range axes {
			lo, err1 := parseBound(a, ends[i][0].Text)
			hi, err2 := parseBound(a, ends[i][1].Text)
			if cmp.Or(err1, err2) != nil || !(plotter.Range{Min: lo, Max: hi}).Drawable() {
				return nil, errors.New("each axis needs two values, the lower first")
			}
			if _, zoomed := p.view.view[a.Link]; zoomed || ends[i][0].Text != boundText(a, a.Min) || ends[i][1].Text != boundText(a, a.Max) {
				changes[rangeKeys[i]] = []float64{lo, hi}
			}
		}
		return func() {
			p.view.view = nil
			p.w.doc.Edit("", func(r *recipe.Recipe) {
				for key, value := range changes {
					r.Set(name, key, value)
				}
			})
		}, nil
	})
}

// reset undoes the zoom or, if there is none, the bounds that the study keeps.
func (p *pane) reset() {
	settings := p.w.doc.Recipe().Figures[p.kind.Name]
	if p.view.view != nil || settings[figures.XRangeKey] == nil && settings[figures.YRangeKey] == nil {
		p.view.setView(nil)
		return
	}
	p.w.doc.Edit("", func(r *recipe.Recipe) {
		r.Set(p.kind.Name, figures.XRangeKey, nil)
		r.Set(p.kind.Name, figures.YRangeKey, nil)
	})
}

func boundText(a plots.Axis, v float64) string {
	if a.Dates {
		return study.Date(v)
	}
	return strconv.FormatFloat(v, 'g', 6, 64)
}

func parseBound(a plots.Axis, text string) (float64, error) {
	if a.Dates {
		day, err := time.Parse(time.DateOnly, strings.TrimSpace(text))
		return plots.Day(day), err
	}
	return parseNumber(text)
}
