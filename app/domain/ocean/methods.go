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
			if section.course.drawn {
				sentences = append(sentences, "Its casts were interpolated bilinearly from the grid, along great circles. "+
					section.aboutLine(Transect.Of(s.Recipe()).Source))
			}
			sentences = append(sentences, section.griddingNotes()...)
		}
	}
	if waters, err := WatersOf(ctx, s); err == nil {
		sentences = append(sentences, waters.describe()...)
	}
	return sentences
}

func (w *Waters) describe() []string {
	sources := names.Of(w.drafts, draft.describe)
	weights := names.Of(w.Tracers, func(t mixing.Tracer) string { return words.Number(t.Weight) })
	return []string{
		fmt.Sprintf("The fractions of %s in each sample of the section were found by non-negative least squares "+
			"with mass conserved exactly (after Tomczak and Large 1989), from %s, "+
			"each scaled by its standard deviation among the sources.",
			words.Count(len(w.Sources), "source water"), words.List(names.Of(w.Variables, view.InWords))),
		"The weights were " + words.List(weights) + ".",
		"The sources, with their values in that order, were " + strings.Join(sources, ", ") + ".",
		w.enclosure(),
		w.describeRemineralisation(),
	}
}

func (d draft) describe() string {
	parts := []string{strings.Join(names.Of(d.Values, words.Number), ", "), strings.Join(d.origins, ", in part ")}
	if limits := d.water.Depth; len(limits) > 0 {
		parts = append(parts, fmt.Sprintf("only from %g to %g m", limits[0], limits[1]))
	}
	if limits := d.water.Sigma0; len(limits) > 0 {
		parts = append(parts, fmt.Sprintf("only at σ0 from %g to %g", limits[0], limits[1]))
	}
	return fmt.Sprintf("%s (%s)", d.Name, strings.Join(parts, "; "))
}

func (w *Waters) describeRemineralisation() string {
	if !w.Remineralises() {
		return "All tracers were treated as conservative."
	}
	ratios := names.Of(w.Tracers, func(t mixing.Tracer) string { return words.Number(t.Ratio) })
	return "Remineralisation was a further unknown, which changed the tracers in the ratios " +
		strings.Join(ratios, " : ") + " (after Karstensen and Tomczak 1998)."
}
