package recipe

import (
	"errors"
	"slices"
	"strings"

	"ecotone/ml/earth/phenology"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
)

// Windows makes an event study: it turns the daily weather of [data] into rows.
type Windows struct {
	EventsFile
	phenology.Options
}

// EventsFile is a Source whose file goes by another key.
type EventsFile struct {
	File string `toml:"events,omitempty"`
	read.Options
	Roles map[string]quantity.Quantity `toml:"roles,omitempty"`
}

// Source returns the file of events.
func (w *Windows) Source() *Source { return (*Source)(&w.EventsFile) }

// IsEventStudy reports whether the recipe forecasts a yearly event.
func (r Recipe) IsEventStudy() bool { return r.Windows.File != "" }

// SetEvents makes the recipe an event study of the dates in a file, with a model that can forecast them.
func (r *Recipe) SetEvents(events Source) {
	*r.Windows.Source() = events
	r.Data.Label, r.Data.Features, r.Data.Groups, r.Labels = "", nil, nil, Labels{}
	r.Data.Sample, r.Data.Derive, r.Windows.Event = 0, nil, ""
	r.Validation = Validation{Folds: r.Validation.Folds, Seed: r.Validation.Seed}
	if kind := phenology.ThermalTime.Name; !slices.ContainsFunc(r.Models, func(m Entry) bool { return m.Kind == kind }) {
		r.Models = slices.Insert(r.Models, 0, Entry{Kind: kind, Name: r.FreeName(kind)})
	}
}

func (r Recipe) checkWindows() error {
	switch v := r.Validation; {
	case !r.IsEventStudy() && r.origin.lines["windows"] > 0:
		return r.Blame("windows", errors.New(`an event study needs the dates of its event: events = "…"`))
	case !r.IsEventStudy():
		return nil
	case v.Shuffle || v.BlockDegrees != 0 || v.FoldColumn != "" || v.Group != "" && !strings.EqualFold(v.Group, "Year"):
		return r.Blame("validation", errors.New("an event study holds out whole years, since neighbouring days are nearly the same; also_shuffled shows how much shuffling would flatter"))
	case r.Labels.By != "":
		return r.Blame("labels", errors.New("the labels of an event study are the days to its event"))
	}
	return r.Blame("windows", r.Windows.Validate())
}
