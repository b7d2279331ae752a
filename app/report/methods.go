package report

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/names"
)

// paragraph gathers sentences.
type paragraph []string

func (p *paragraph) add(format string, args ...any) { *p = append(*p, fmt.Sprintf(format, args...)) }

// methods says what was done, as a paper would. The board is nil if nothing was scored.
func methods(ctx context.Context, views *view.Catalog, s *study.Study, sheet *study.Sheet,
	board *study.Leaderboard, version string,
) string {
	var p paragraph
	r := s.Recipe()
	if rows, err := s.Rows(ctx); err == nil {
		p.data(r, rows, views.DescribeData(s, rows))
	} else {
		p.add("We used the %s of %s.", words.Count(sheet.Rows, "sample"), sheet.Name)
	}
	p.choices(r.Data)
	if board != nil {
		p.models(r, board)
		p.scores(board)
	}
	p = append(p, views.Describe(ctx, s, board)...)
	if credit := r.Data.Credit(); credit != "" {
		p = append(p, credit)
	}
	program := strings.TrimSpace("Ecotone " + version)
	p.add("The analysis was made with %s, with random seed %d.", program, r.Validation.RandomSeed())
	return strings.Join(p, " ")
}

// data describes the rows, around what the domains say of them.
func (p *paragraph) data(r recipe.Recipe, rows *study.Rows, fromDomains []string) {
	if rows.Sheet.Origin != nil {
		*p = append(*p, fromDomains...)
		return
	}
	p.add("We used %s from %s to predict %s, in %s (%s), with %s (%s).",
		words.Count(len(rows.Source), "sample"), r.Data.FileName(), rows.Label,
		words.Count(len(rows.Classes), "class"), words.List(rows.ClassNames()),
		words.Count(rows.Data.X.Cols, "feature"), words.List(names.Of(rows.Data.Schema, view.InWords)))
	*p = append(*p, fromDomains...)
	if left := rows.Sheet.Rows - len(rows.Source); left > 0 {
		p.add("We left out %s that lacked a label or a feature.", words.Count(left, "sample"))
	}
	if len(rows.Filled) > 0 {
		p.add("Missing values were filled inside each fold, from its training rows alone.")
	}
}

// choices describes the formulas, the filter and the merged classes.
func (p *paragraph) choices(data recipe.Data) {
	for _, c := range data.Columns {
		p.add("%s was computed as %s.", c.Name, c.Formula)
	}
	if data.Where != "" {
		p.add("Only samples where %s were used.", data.Where)
	}
	for _, list := range data.Keep {
		p.add("The samples were among %s chosen by hand.", words.Whole(len(list.Rows)))
	}
	excluded := 0
	for _, list := range data.Exclude {
		excluded += len(list.Rows)
	}
	if excluded > 0 {
		p.add("We excluded %s by hand.", words.Count(excluded, "sample"))
	}
	for _, name := range slices.Sorted(maps.Keys(data.Merge)) {
		p.add("The class %s merges %s.", name, words.List(data.Merge[name]))
	}
}

func (p *paragraph) models(r recipe.Recipe, board *study.Leaderboard) {
	if len(r.Steps) > 0 {
		p.add("The features were prepared by %s.", steps(r, r.Steps))
	}
	models := names.Of(r.Models, func(m recipe.Entry) string {
		text := describe(r, m, false)
		if kind, err := r.Kinds().Model(m.Kind); err == nil && kind.Input != "" {
			return text + ", on " + kind.Input
		}
		if m.Alone && len(r.Steps) > 0 {
			text += ", without those steps"
		}
		if len(m.Steps) > 0 {
			text += ", after " + steps(r, m.Steps)
		}
		return text
	})
	p.add("We trained %s: %s.", words.Count(len(r.Models), "model"), strings.Join(models, "; "))
	const care = "with every step and model fitted on the training folds only and the held-out predictions pooled"
	p.add("Skill was estimated by cross-validation (%s), %s.", board.Split.How, care)
}

func steps(r recipe.Recipe, entries []recipe.Entry) string {
	noun := "these steps in turn: "
	if len(entries) == 1 {
		noun = "one step: "
	}
	return noun + strings.Join(names.Of(entries, func(e recipe.Entry) string { return describe(r, e, true) }), ", ")
}

// describe gives a step's or a model's title and its settings, with the defaults.
func describe(r recipe.Recipe, e recipe.Entry, isStep bool) string {
	decl, err := r.Declaration(e.Kind, isStep)
	if err != nil {
		return e.Kind
	}
	var settings []string
	if len(e.Columns) > 0 {
		settings = append(settings, "on "+words.List(e.Columns))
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
		merit := "accuracy"
		if board.ByF1 {
			merit = "macro-averaged F1"
		}
		subject = fmt.Sprintf("The best of %d candidates by %s, %s,", len(board.Standings), merit, best)
	}
	accuracy := fmt.Sprintf("%.1f%% (95%% interval %.1f–%.1f%%, from resampling the %s)",
		100*best.Accuracy, 100*best.Interval[0], 100*best.Interval[1], board.Split.HeldOut)
	p.add("%s had an accuracy of %s, a macro-averaged F1 of %.3f and an adjusted Rand index of %.3f.",
		subject, accuracy, best.F1, best.AdjustedRand)
	if len(board.Standings) > 1 {
		p.add("Corrected for being chosen on the same folds (Tsamardinos, Greasidou and Borboudakis 2018), "+
			"its accuracy was %.1f%%.", 100*board.Corrected)
	}
}
