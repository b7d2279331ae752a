package ocean

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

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
	if m.Result, err = waters.Solve(ctx, waters.samples); err != nil {
		return nil, err
	}
	if m.Unsolved == section.Sheet.Rows {
		return nil, section.Sheet.Faultf("no sample has enough of the tracers to tell the sources apart")
	}
	section.Notes = append(section.Notes, waters.enclosure())
	if m.Partial > 0 {
		section.Notes = append(section.Notes, "Solved without a missing tracer: "+words.Count(m.Partial, "sample")+".")
	}
	if m.Unsolved > 0 {
		section.note("Left out: " + words.Count(m.Unsolved, "sample") + " with too few tracers or no source.")
	}
	return m, nil
}

// unexplained returns each sample's residual, or 0 where that is over a limit only for being purer than a source.
func (m *Mixture) unexplained(limit float64) []float64 {
	residuals, corners := slices.Clone(m.Residual), m.corners()
	samples := pool{columns: m.samples.Columns}
	for row, residual := range residuals {
		if residual > limit && mixing.Surpasses(samples.point(row, m.axes), corners) {
			residuals[row] = 0
		}
	}
	return residuals
}

// trials is how many times the sources are perturbed.
const trials = 100

// Deviations returns the uncertainty of each fraction, by source and then by sample, as a standard deviation.
func (m *Mixture) Deviations(ctx context.Context) ([][]float64, error) {
	return m.Uncertainty(ctx, m.samples, trials)
}

var fractions = view.Table(view.About{
	Name: "fractions", Title: "Fractions", Tab: Tab, Offered: isMixed,
	Help: "Each sample of the section, with its fraction of each source water, their uncertainties, and its residuals.",
}, chooseFractions, listFractions)

func chooseFractions(ctx context.Context, form *view.Form) (uncertainty bool, err error) {
	if _, err := chooseWaters(ctx, form); err != nil {
		return false, err
	}
	return form.Switch("uncertainty", "Uncertainty", true), nil
}

func listFractions(ctx context.Context, scene view.Scene, uncertainty bool) (view.Listing, error) {
	m, err := MixtureOf(ctx, scene.Study, ocean.Automatic)
	if err != nil {
		return view.Listing{}, err
	}
	var deviations [][]float64
	if uncertainty {
		deviations, err = m.Deviations(ctx)
	}
	return m.Listing(deviations), err
}

// Listing returns each sample's position, label, fractions and residuals, and any deviations.
func (m *Mixture) Listing(deviations [][]float64) view.Listing {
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
	for j, tracer := range m.Tracers {
		add("Residual_"+tracer.Name, rounded(m.Misfits[j]))
	}
	if m.Remineralises() {
		add("Remineralised", rounded(m.Remineralised))
	}
	for i, column := range deviations {
		add(m.Sources[i].Name+"_SD", rounded(column))
	}
	return l
}

func rounded(values []float64) func(row int) string {
	return func(row int) string {
		if math.IsNaN(values[row]) {
			return ""
		}
		return strings.Replace(strconv.FormatFloat(values[row], 'f', 6, 64), "-0.000000", "0.000000", 1)
	}
}
