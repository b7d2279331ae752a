package plots

import (
	"slices"
	"strings"
)

// FullCaption returns what a bare drawing of the figure leaves out, for the caption beneath it in a paper: its title,
// its panels' titles by their letters, its notes, and the details of its legend.
func (f *Figure) FullCaption() string {
	parts := []string{f.Title}
	if shown := f.Shown(); len(shown) > 1 && f.Letters != Never && !f.isSheet {
		var titles []string
		for nth, i := range shown {
			if title := f.Panels[i].Title; title != "" {
				titles = append(titles, "("+Letter(nth)+") "+title)
			}
		}
		parts = append(parts, strings.Join(titles, ", "))
	}
	var details []string
	for _, key := range f.Legend {
		if key.Detail != "" {
			details = append(details, key.Name+": "+key.Detail)
		}
	}
	return sentences(append(parts, f.Note, f.Caption, strings.Join(details, "; "))...)
}

// sentences joins those of some texts that are not empty, and ends each with a full stop if it has none.
func sentences(texts ...string) string {
	var all []string
	for _, text := range texts {
		text = strings.TrimSpace(text)
		if text != "" && !strings.ContainsAny(text[len(text)-1:], ".?!") {
			text += "."
		}
		if text != "" && !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	return strings.Join(all, " ")
}
