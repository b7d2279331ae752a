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
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

// askAxes lets a person set a figure's title, and the labels, bounds and scales of its axes. The study keeps them.
func (p *pane) askAxes() {
	name, f := p.current.Name, p.shown.Figure
	settings := p.w.doc.Recipe().Figures[name]
	title := settingEntry(settings[view.TitleKey], f.Title)
	x, y := f.Axes(0, p.view.view)
	axes := []*axisForm{newAxisForm(x, view.XKeys, settings), newAxisForm(y, view.YKeys, settings)}
	form := widget.NewForm(widget.NewFormItem("Title", title))
	axes[0].addTo(form, "Across")
	axes[1].addTo(form, "Up")
	p.w.dialogs.Form("Title and axes", "Apply", form, func() (func(), error) {
		changes := recipe.Settings{view.TitleKey: typedSetting(title)}
		for _, a := range axes {
			_, zoomed := p.view.view[a.axis.Link]
			if err := a.read(changes, zoomed); err != nil {
				return nil, err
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

// settingEntry returns an entry for a setting of text, which shows what applies while it is empty.
func settingEntry(setting any, now string) *widgets.Field {
	own, _ := setting.(string)
	entry := widgets.Entry(own, nil)
	entry.PlaceHolder = widgets.Shorten(now, 50)
	return entry
}

// typedSetting returns an entry's text, or nil for none.
func typedSetting(entry *widgets.Field) any {
	if entry.Text == "" {
		return nil
	}
	return entry.Text
}

// axisForm is the controls of one axis.
type axisForm struct {
	axis            plots.Axis
	keys            view.AxisKeys
	label, from, to *widgets.Field
	log             *widget.Check
}

func newAxisForm(a plots.Axis, keys view.AxisKeys, settings recipe.Settings) *axisForm {
	f := &axisForm{
		axis: a, keys: keys, label: settingEntry(settings[keys.Label], a.Label),
		from: widgets.Entry(boundText(a, a.Min), nil), to: widgets.Entry(boundText(a, a.Max), nil),
		log: widgets.Check("Log", a.Log, nil),
	}
	f.log.Hidden = !view.CanBeLog(a)
	return f
}

func (f *axisForm) addTo(form *widget.Form, way string) {
	form.Append(way+": label", f.label)
	form.Append(way+": from, to", container.NewBorder(nil, nil, nil, f.log, container.NewGridWithColumns(2, f.from, f.to)))
}

// read adds the axis's settings to changes. Its bounds count if they were typed, or reached by zooming.
func (f *axisForm) read(changes recipe.Settings, zoomed bool) error {
	a := f.axis
	lo, err1 := parseBound(a, f.from.Text)
	hi, err2 := parseBound(a, f.to.Text)
	if cmp.Or(err1, err2) != nil || !(plotter.Range{Min: lo, Max: hi}).Drawable() {
		return errors.New("each axis needs two values, the lower first")
	}
	changes[f.keys.Label] = typedSetting(f.label)
	changes[f.keys.Log] = nil
	if f.log.Checked {
		changes[f.keys.Log] = true
	}
	typed := f.from.Text != boundText(a, a.Min) || f.to.Text != boundText(a, a.Max)
	switch fits := lo > 0 || !f.log.Checked; {
	case typed && !fits:
		return errors.New("a logarithmic axis needs values above 0")
	case !fits:
		changes[f.keys.Range] = nil
	case typed || zoomed:
		changes[f.keys.Range] = []float64{lo, hi}
	}
	return nil
}

// reset undoes the zoom or, if there is none, the bounds that the study keeps.
func (p *pane) reset() {
	settings := p.w.doc.Recipe().Figures[p.current.Name]
	if p.view.view != nil || settings[view.XKeys.Range] == nil && settings[view.YKeys.Range] == nil {
		p.view.setView(nil)
		return
	}
	p.w.doc.Edit("", func(r *recipe.Recipe) {
		r.Set(p.current.Name, view.XKeys.Range, nil)
		r.Set(p.current.Name, view.YKeys.Range, nil)
	})
}

func boundText(a plots.Axis, v float64) string {
	if a.Dates {
		return words.Date(v)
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
