package plots

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ecotone/plots/plotter"
)

// Sheet puts the panels of some figures together, in order and with letters. They share one legend, and axes that
// show the same thing over nearly the same range are given one range. Its caption goes through the figures.
func Sheet(figures ...*Figure) *Figure {
	sheet := &Figure{Letters: Always, isSheet: true}
	var captions, notes, letters []string
	hasMap := false
	for _, f := range figures {
		first := len(sheet.Panels)
		panels := f.labelled()
		for _, i := range f.Shown() {
			sheet.Panels = append(sheet.Panels, panels[i])
			hasMap = hasMap || panels[i].X.Degrees == East && panels[i].Aspect != 0
		}
		own := sheet.Panels[first:]
		if len(own) == 1 && (f.KeepsTitle || own[0].Title == "") {
			own[0].Title = f.Title
		}
		letters = append(letters, letterSpan(first, len(own)))
		captions = append(captions, letters[len(letters)-1]+" "+sentences(panelTitles(f, own), f.Caption))
		if f.Note != "" {
			notes = append(notes, letters[len(letters)-1]+" "+sentences(f.Note))
		}
		sheet.Inset = cmp.Or(sheet.Inset, f.Inset)
	}
	if hasMap || slices.ContainsFunc(figures, func(f *Figure) bool { return !sameInset(f.Inset, sheet.Inset) }) {
		sheet.Inset = nil
	}
	sheet.Caption = strings.Join(captions, " ")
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

// letterSpan names n panels from the first, as in "(a)" or "(b–d)".
func letterSpan(first, n int) string {
	if n == 1 {
		return "(" + Letter(first) + ")"
	}
	return "(" + Letter(first) + "–" + Letter(first+n-1) + ")"
}

// panelTitles says what a figure's panels on a sheet show: by their titles, or else by their axes.
func panelTitles(f *Figure, panels []Panel) string {
	var titles []string
	for _, p := range panels {
		switch {
		case p.Title != "" && p.Title != f.Title:
			titles = append(titles, p.Title)
		case f.Title == "" && p.X.Label != "" && p.Y.Label != "":
			titles = append(titles, p.Y.Label+" against "+p.X.Label)
		}
	}
	return sentences(f.Title, strings.Join(titles, "; "))
}

// sameInset reports whether one inset can stand for another, which may be nil.
func sameInset(own, shared *Panel) bool {
	return own == nil || own.X.Range == shared.X.Range && own.Y.Range == shared.Y.Range
}

// sharedLegend returns each key of the figures once. A key whose swatch or name means something else in another figure
// says which panels it is for.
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
		for j, other := range keys {
			if !slices.Equal(users[i], users[j]) && (other.Name == key.Name || other.looksLike(key)) {
				shared[i].Name = key.Name + " " + strings.Join(users[i], "")
			}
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
