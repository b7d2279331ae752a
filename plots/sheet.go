package plots

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ecotone/plots/plotter"
)

// Sheet puts the panels of some figures together, in order and with letters. They share one legend, and axes that
// show the same thing over nearly the same range are given one range. Each figure must show a panel.
func Sheet(figures ...*Figure) *Figure {
	sheet := &Figure{Letters: Always}
	var notes, letters []string
	for _, f := range figures {
		own, panels := part{title: f.Title, caption: f.Caption}, f.labelled()
		for _, i := range f.Shown() {
			own.panels = append(own.panels, len(sheet.Panels))
			sheet.Panels = append(sheet.Panels, panels[i])
		}
		if p := &sheet.Panels[own.panels[0]]; len(own.panels) == 1 && p.Title == "" && !p.KeepsTitle {
			p.Title = f.Title
		}
		sheet.parts = append(sheet.parts, own)
		letters = append(letters, own.letters())
		if f.Note != "" {
			notes = append(notes, own.letters()+" "+f.Note)
		}
		if !strings.Contains(sheet.Credit, f.Credit) {
			sheet.Credit = sentences(sheet.Credit, f.Credit)
		}
		sheet.Inset = cmp.Or(sheet.Inset, f.Inset)
	}
	hasMap := slices.ContainsFunc(sheet.Panels, func(p Panel) bool { return p.isMap() })
	if hasMap || slices.ContainsFunc(figures, func(f *Figure) bool { return !sameInset(f.Inset, sheet.Inset) }) {
		sheet.Inset = nil
	}
	sheet.Note = strings.Join(notes, " ")
	sheet.Legend = sharedLegend(figures, letters)
	var across, up []*Axis
	for i := range sheet.Panels {
		across = append(across, &sheet.Panels[i].X)
		up = append(up, &sheet.Panels[i].Y)
	}
	align(across, "x")
	align(up, "y")
	return sheet
}

// sameInset reports whether one inset can stand for another, which may be nil.
func sameInset(own, shared *Panel) bool {
	return own == nil || own.X.Range == shared.X.Range && own.Y.Range == shared.Y.Range
}

// sharedLegend returns each key of the figures once. A key whose swatch or name means something else in another figure
// says which panels it is for. So does a line that some figures lack, since it could be taken for their contours.
func sharedLegend(figures []*Figure, letters []string) []Key {
	var keys []Key
	var users [][]string // the letters of the figures that have each key
	for i, f := range figures {
		for _, key := range f.Legend {
			at := slices.IndexFunc(keys, func(k Key) bool { return k.Name == key.Name && k.looksLike(key) })
			if at < 0 {
				at = len(keys)
				keys, users = append(keys, key), append(users, nil)
			} else if keys[at].Detail != key.Detail {
				keys[at].Detail = ""
			}
			users[at] = append(users[at], letters[i])
		}
	}
	shared := slices.Clone(keys)
	for i, key := range keys {
		isAmbiguous := key.Line && len(users[i]) < len(figures)
		for j, other := range keys {
			if !slices.Equal(users[i], users[j]) && (other.Name == key.Name || other.looksLike(key)) {
				isAmbiguous = true
			}
		}
		if isAmbiguous {
			shared[i].Name = key.Name + " " + strings.Join(users[i], "")
		}
	}
	return shared
}

func (k Key) looksLike(other Key) bool {
	return k.Color == other.Color && k.Line == other.Line && k.Dashed == other.Dashed && k.Pattern == other.Pattern
}

// align gives axes that are alike one range and one link, and the others links of their own.
func align(axes []*Axis, way string) {
	var groups [][]*Axis
	for _, a := range axes {
		at := slices.IndexFunc(groups, func(group []*Axis) bool { return group[0].isLike(*a) })
		if at < 0 {
			at = len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], a)
	}
	for i, group := range groups {
		shared := group[0].Range
		for _, a := range group {
			shared = plotter.Range{Min: min(shared.Min, a.Min), Max: max(shared.Max, a.Max)}
		}
		for _, a := range group {
			a.Range = shared
			a.Link = fmt.Sprint("sheet ", way, i)
		}
	}
}

// isLike reports whether two axes show one thing over nearly one range, or just one if a person chose either's.
func (a Axis) isLike(b Axis) bool {
	if a.Link == "" || b.Link == "" || a.Label == "" && a.Link != b.Link {
		return false
	}
	common := min(a.Max, b.Max) - max(a.Min, b.Min)
	if a.Range != b.Range && (a.Fixed || b.Fixed || common < 0.85*max(a.Span(), b.Span())) {
		return false
	}
	b.Link, b.Range = a.Link, a.Range
	return a.repeats(b)
}
