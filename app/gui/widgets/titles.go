package widgets

import "slices"

// Titles pairs the names of some choices with what a control shows for them. With no titles, it shows the names.
type Titles struct{ Names, Titles []string }

// All returns what shows for each choice.
func (t Titles) All() []string {
	if t.Titles == nil {
		return t.Names
	}
	return t.Titles
}

// Of returns what shows for a name.
func (t Titles) Of(name string) string { return counterpart(name, t.Names, t.All()) }

// Name returns the name for which a title shows.
func (t Titles) Name(title string) string { return counterpart(title, t.All(), t.Names) }

func counterpart(item string, from, to []string) string {
	if i := slices.Index(from, item); i >= 0 {
		return to[i]
	}
	return item
}
