package ocean

import (
	"context"
	"strconv"

	"ecotone/app/view"
	"ecotone/app/words"
)

var sourcesTable = view.Table(view.About{
	Name: "sources", Title: "Sources", Tab: Tab, Offered: isMixed,
	Help: "Each source water's value of each tracer, and the standard deviation by which it is perturbed.",
}, chooseWaters, listSources)

// listSources gives a table that a recipe can read its sources from.
func listSources(_ context.Context, _ view.Scene, w *Waters) (view.Listing, error) {
	l := view.Listing{Header: []string{"Water mass"}}
	for _, name := range w.tracerNames() {
		l.Header = append(l.Header, name, name+"_SD")
	}
	for _, source := range w.Sources {
		row := []string{source.Name}
		for j, value := range source.Values {
			row = append(row, strconv.FormatFloat(value, 'g', 7, 64), words.Number(source.Spread[j]))
		}
		l.Rows = append(l.Rows, row)
	}
	return l, nil
}
