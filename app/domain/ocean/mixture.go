package ocean

import (
	"context"
	"math"
	"strconv"

	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/earth/mixing"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Mixture is the study's section, with the fractions of its source waters in each sample.
type Mixture struct {
	*Waters
	*mixing.Result
	Section *Section // whose Fields start with the tracers

	label *table.Column // of the samples; may be nil
}

// MixtureOf solves each sample of a study's section.
func MixtureOf(ctx context.Context, s *study.Study, along ocean.Along) (*Mixture, error) {
	waters, err := WatersOf(ctx, s)
	if err != nil {
		return nil, err
	}
	section, err := SectionOf(ctx, s, along, waters.Variables)
	if err != nil {
		return nil, err
	}
	m := &Mixture{Waters: waters, Section: section, label: section.Sheet.First(quantity.Label)}
	if own, err := s.Sheet(ctx); err == nil && own.ID == section.Sheet.ID {
		m.label = own.First(quantity.Label) // which the recipe may have made
	}
	columns := make([][]float64, len(waters.Tracers))
	for j := range columns {
		columns[j] = section.Fields[j].Values
	}
	if m.Result, err = waters.Solve(ctx, columns); err != nil {
		return nil, err
	}
	if m.Unsolved == section.Sheet.Rows {
		return nil, section.Sheet.Faultf("no sample has enough of the tracers to tell the sources apart")
	}
	if m.Partial > 0 {
		section.Notes = append(section.Notes, "Solved without a missing tracer: "+words.Count(m.Partial, "sample")+".")
	}
	if m.Unsolved > 0 {
		section.Notes = append(section.Notes, "Left out: "+words.Count(m.Unsolved, "sample")+" with too few tracers.")
	}
	return m, nil
}

var fractions = view.Table(view.About{
	Name: "fractions", Title: "Fractions", Tab: Tab,
	Help: "Each sample of the section, with its fraction of each source water and its residual.",
}, chooseWaters, func(ctx context.Context, scene view.Scene, _ *Waters) (view.Listing, error) {
	m, err := MixtureOf(ctx, scene.Study, ocean.Automatic)
	if err != nil {
		return view.Listing{}, err
	}
	return m.Listing(), nil
})

// Listing returns each sample's position, label, fractions and residual.
func (m *Mixture) Listing() view.Listing {
	sheet := m.Section.Sheet
	l := view.Listing{Rows: make([][]string, sheet.Rows)}
	add := func(name string, cell func(row int) string) {
		l.Header = append(l.Header, name)
		for row := range l.Rows {
			l.Rows[row] = append(l.Rows[row], cell(row))
		}
	}
	for _, role := range []quantity.Role{quantity.Station, quantity.Latitude, quantity.Longitude} {
		if c := sheet.First(role); c != nil {
			add(c.Name, c.Text)
		}
	}
	_, depths := m.Section.Samples()
	add("Depth_m", func(row int) string { return words.Number(depths[row]) })
	if m.label != nil {
		add(m.label.Name, m.label.Text)
	}
	for i, source := range m.Sources {
		add(source.Name, rounded(m.Fractions[i]))
	}
	add("Residual", rounded(m.Residual))
	return l
}

func rounded(values []float64) func(row int) string {
	return func(row int) string {
		if math.IsNaN(values[row]) {
			return ""
		}
		return strconv.FormatFloat(values[row], 'f', 6, 64)
	}
}
