package ocean

import (
	"context"
	"fmt"
	"strings"

	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/earth/mixing"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/names"
)

func describe(ctx context.Context, s *study.Study, board *study.Leaderboard) (sentences []string) {
	if board != nil {
		if section, err := SectionOf(ctx, s, ocean.Automatic, board.Rows.Data.Schema); err == nil {
			sentences = append(sentences, fmt.Sprintf("For the section in %s (%s), the features were interpolated linearly, "+
				"down each cast and then between casts, and classified afterwards; wide gaps were left blank.",
				section.Sheet.Name, words.Count(len(section.Stations()), "station")))
		}
	}
	if waters, err := WatersOf(ctx, s); err == nil {
		sentences = append(sentences, waters.describe(Mixing.Of(s.Recipe()))...)
	}
	return sentences
}

func (w *Waters) describe(m MixingTable) []string {
	var sources []string
	for i, source := range w.Sources {
		origin := "class means, in part prescribed"
		switch len(m.Sources[i].Values) {
		case 0:
			origin = "class means"
		case len(w.Tracers):
			origin = "prescribed"
		}
		values := strings.Join(names.Of(source.Values, words.Number), ", ")
		sources = append(sources, fmt.Sprintf("%s (%s; %s)", source.Name, values, origin))
	}
	weights := names.Of(w.Tracers, func(t mixing.Tracer) string { return words.Number(t.Weight) })
	return []string{
		fmt.Sprintf("The fractions of %s in each sample of the section were found by non-negative least squares "+
			"with mass conserved exactly (after Tomczak and Large 1989), from %s, "+
			"each scaled by its standard deviation among the sources.",
			words.Count(len(w.Sources), "source water"), words.List(names.Of(w.Variables, view.InWords))),
		"The weights were " + words.List(weights) + ".",
		"The sources, with their values in that order, were " + strings.Join(sources, ", ") + ".",
		"All tracers were treated as conservative.",
	}
}
