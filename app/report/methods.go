package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/earth/mixing"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/names"
)

// paragraph gathers sentences.
type paragraph []string

func (p *paragraph) add(format string, args ...any) { *p = append(*p, fmt.Sprintf(format, args...)) }

// methods says what was done, as a paper would. The board is nil if nothing was scored.
func methods(ctx context.Context, s *study.Study, sheet *study.Sheet, board *study.Leaderboard, version string) string {
	var p paragraph
	r := s.Recipe()
	if rows, err := s.Rows(ctx); err == nil {
		p.data(r, rows)
	} else {
		p.add("We used the %s of %s.", study.Count(sheet.Rows, "sample"), sheet.Name)
	}
	if board != nil {
		p.models(r, board)
		p.scores(board)
		if section, err := s.Section(ctx, ocean.Automatic, board.Rows.Features); err == nil {
			p.add("For the section in %s (%s), the features were interpolated linearly, down each cast and then between casts, and classified afterwards; wide gaps were left blank.",
				section.Sheet.Name, study.Count(len(section.Stations()), "station"))
		}
	}
	if waters, err := s.Waters(ctx); err == nil {
		p.mixing(r.Mixing, waters)
	}
	p.add("The analysis was made with %s, with random seed %d.", strings.TrimSpace("Ecotone "+version), r.Validation.RandomSeed())
	return strings.Join(p, " ")
}

func (p *paragraph) data(r recipe.Recipe, rows *study.Rows) {
	if events := rows.Sheet.Events; events != nil {
		o := events.Options
		p.add("From the daily weather in %s and the event dates in %s, we made %s, each of %s of %s.", r.Data.Name(), r.Windows.Source().Name(),
			study.Count(len(rows.Source), "window"), study.Count(o.Days, "day"), list(o.Columns))
		p.add("Each was labelled with the days left until the event, up to %d, and otherwise with 0.", o.Horizon)
		return
	}
	p.add("We used %s from %s, in %s (%s), with %s (%s).", study.Count(len(rows.Source), "sample"), r.Data.Name(),
		study.Count(len(rows.Classes), "class"), list(rows.ClassNames()), study.Count(len(rows.Features), "feature"), list(names.Of(rows.Features, inWords)))
	switch by := r.Labels.By; by {
	case "":
	case recipe.ByKoppen:
		p.add("The labels follow the Köppen rules of Kottek et al. (2006).")
	default:
		p.add("The labels were assigned by %s, so the scores measure agreement with that assignment and not with independent labels.", by)
	}
	if r.Labels.By == recipe.ByPolygons && r.Labels.Credit != "" {
		p.add("The polygons are credited as follows: %s.", strings.TrimSuffix(r.Labels.Credit, "."))
	}
	if left := rows.Sheet.Rows - len(rows.Source); left > 0 {
		p.add("We left out %s that lacked a label or a feature.", study.Count(left, "sample"))
	}
}

// inWords names a feature by what it measures, if that is known.
func inWords(f study.Feature) string {
	if f.Title() == f.Name {
		return f.Name
	}
	return f.String()
}

func (p *paragraph) models(r recipe.Recipe, board *study.Leaderboard) {
	if len(r.Steps) > 0 {
		p.add("The features were prepared by %s.", steps(r.Steps))
	}
	p.add("We trained %s: %s.", study.Count(len(r.Models), "model"), strings.Join(names.Of(r.Models, func(m recipe.Entry) string {
		text := describe(m, false)
		if kind, err := recipe.Kinds.Model(m.Kind); err == nil && kind.Input != "" {
			return text + ", on the daily weather itself"
		}
		if m.Alone && len(r.Steps) > 0 {
			text += ", without those steps"
		}
		if len(m.Steps) > 0 {
			text += ", after " + steps(m.Steps)
		}
		return text
	}), "; "))
	p.add("Skill was estimated by cross-validation (%s), with every step and model fitted on the training folds only and the held-out predictions pooled.", board.Split.How)
}

func steps(entries []recipe.Entry) string {
	noun := map[bool]string{true: "one step: ", false: "these steps in turn: "}[len(entries) == 1]
	return noun + strings.Join(names.Of(entries, func(e recipe.Entry) string { return describe(e, true) }), ", ")
}

// describe gives a step's or a model's title and its settings, with the defaults.
func describe(e recipe.Entry, isStep bool) string {
	decl, err := recipe.Declaration(e.Kind, isStep)
	if err != nil {
		return e.Kind
	}
	var settings []string
	if len(e.Columns) > 0 {
		settings = append(settings, "on "+list(e.Columns))
	}
	for _, param := range decl.Params {
		if text := setting(param, e.Params[param.Name]); text != "" {
			settings = append(settings, param.Name+" = "+text)
		}
	}
	title := decl.Title
	if !strings.HasPrefix(title, "Yeo") { // the one that is people's names
		title = strings.ToLower(title[:1]) + title[1:]
	}
	if settings == nil {
		return title
	}
	return title + " (" + strings.Join(settings, ", ") + ")"
}

func setting(param ml.Param, value any) string {
	if value == nil && param.Default != false { // a switch that was never on says nothing
		value = param.Default
	}
	switch v := value.(type) {
	case nil:
		return ""
	case []any:
		return strings.Join(names.Of(v, func(one any) string { return fmt.Sprint(one) }), " or ")
	}
	return fmt.Sprint(value)
}

func (p *paragraph) scores(board *study.Leaderboard) {
	i, err := board.Best()
	if err != nil {
		return
	}
	best, subject := board.Standings[i], "The model"
	if len(board.Standings) > 1 {
		subject = fmt.Sprintf("The best of %d candidates by %s, %s,", len(board.Standings), map[bool]string{true: "macro-averaged F1", false: "accuracy"}[board.ByF1], best)
	}
	p.add("%s had an accuracy of %.1f%% (%.1f–%.1f%% across folds), a macro-averaged F1 of %.3f and an adjusted Rand index of %.3f.",
		subject, 100*best.Accuracy, 100*slices.Min(best.FoldAccuracy), 100*slices.Max(best.FoldAccuracy), best.F1, best.AdjustedRand)
	if len(board.Standings) > 1 {
		p.add("It was chosen on the same folds, so these scores may be slightly optimistic.")
	}
	if events := board.Rows.Sheet.Events; events != nil {
		for _, s := range slices.Concat(board.Standings, board.Baselines) {
			p.errorInDays(board, s, events.Options.ReportOn)
		}
	}
}

func (p *paragraph) errorInDays(board *study.Leaderboard, s study.Standing, reportOn []string) {
	if s.Err != nil {
		return
	}
	var errors []string
	mae := board.MAE(s)
	for _, day := range reportOn {
		if days, ok := mae[day]; ok {
			errors = append(errors, fmt.Sprintf("%.1f days from %s", days, day))
		}
	}
	if errors != nil {
		p.add("Forecasts by %s had a mean absolute error of %s.", s, list(errors))
	}
}

func (p *paragraph) mixing(m recipe.Mixing, w *study.Waters) {
	p.add("The fractions of %s in each sample of the section were found by non-negative least squares with mass conserved exactly (after Tomczak and Large 1989), from %s, each scaled by its standard deviation among the sources.",
		study.Count(len(w.Sources), "source water"), list(names.Of(w.Features, inWords)))
	p.add("The weights were %s.", list(names.Of(w.Tracers, func(t mixing.Tracer) string { return study.Number(t.Weight) })))
	var sources []string
	for i, source := range w.Sources {
		origin := "class means, in part prescribed"
		switch len(m.Sources[i].Values) {
		case 0:
			origin = "class means"
		case len(w.Tracers):
			origin = "prescribed"
		}
		sources = append(sources, fmt.Sprintf("%s (%s; %s)", source.Name, strings.Join(names.Of(source.Values, study.Number), ", "), origin))
	}
	p.add("The sources, with their values in that order, were %s.", strings.Join(sources, ", "))
	p.add("All tracers were treated as conservative.")
}

// list writes "a, b and c", and only the first few of many.
func list(items []string) string {
	const most = 12
	if len(items) > most {
		items = append(slices.Clone(items[:most/2]), fmt.Sprintf("%d others", len(items)-most/2))
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}
