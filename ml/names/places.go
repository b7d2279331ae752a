package names

import "slices"

// Places is where each name first comes in a list. Searching the list for each of thousands of columns takes seconds.
type Places map[string]int

// PlacesOf returns the places of the names.
func PlacesOf(names []string) Places {
	places := make(Places, len(names))
	for i, name := range slices.Backward(names) {
		places[name] = i
	}
	return places
}

// Has reports whether the name is in the list.
func (p Places) Has(name string) bool {
	_, ok := p[name]
	return ok
}

// HasAll reports whether every one of the names is in the list.
func (p Places) HasAll(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !p.Has(name) })
}
