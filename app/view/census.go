package view

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ecotone/app/apply"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/names"
	"ecotone/plots"
)

var census = Table(About{
	Name: "census", Title: "Totals", Tab: ApplyTab, Offered: hasApplied,
	Help: "The count, area or volume of each class in a classified file, and how much of that is unfamiliar.",
}, chooseTarget, listCensus)

func listCensus(ctx context.Context, _ Scene, t *apply.Target) (Listing, error) {
	c, err := t.Census(ctx)
	if err != nil {
		return Listing{}, err
	}
	l := Listing{Header: []string{"Class", "Count", "Share (%)", "Of which unfamiliar"}}
	if c.Measure != apply.Count {
		l.Header[3] += " (" + c.Measure.Unit + ")"
		l.Header = slices.Insert(l.Header, 2, c.Measure.String())
	}
	for i, amount := range c.Classes {
		row := []string{
			t.Rows.Classes[i].Name, strconv.Itoa(amount.Rows), share(amount.Size, c.Total()), size(amount.Unfamiliar),
		}
		if c.Measure != apply.Count {
			row = slices.Insert(row, 2, size(amount.Size))
		}
		l.Add(row...)
	}
	l.addLongNames(t.Rows.Classes)
	return l, nil
}

// share writes a part of a whole as a percentage.
func share(part, whole float64) string {
	if whole == 0 {
		return ""
	}
	return strconv.FormatFloat(100*part/whole, 'f', 3, 64)
}

// size writes a count, an area or a volume in full, and to four digits at least.
func size(v float64) string {
	if v >= 1000 {
		v = math.Round(v)
	} else {
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 4, 64), 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// drawCensus draws the count of each class, for a table that has no places to map.
func drawCensus(ctx context.Context, t *apply.Target) (*Drawing, error) {
	c, err := t.Census(ctx)
	if err != nil {
		return nil, err
	}
	counts, unfamiliar := mapped(c.Classes, func(a apply.Amount) float64 { return a.Size }), 0.0
	for _, a := range c.Classes {
		unfamiliar += a.Unfamiliar
	}
	caption := fmt.Sprintf("%s, as %s classifies it. Unlike the training data: %s of %s.",
		t.Title, t.Model.Title(), words.Whole(int(unfamiliar)), words.Count(int(c.Total()), "row"))
	return Single(t.Rows.Label, caption, plots.Bars("Rows", t.Rows.ClassNames(), counts, t.Rows.Colors(), whole)), nil
}

var answers = Table(About{
	Name: "answers", Title: "Rows", Tab: ApplyTab, Offered: hasApplied,
	Help: "Each row of a classified table with the model's answer. Of a grid, a sample of its first layer.",
}, chooseTarget, listAnswers)

func listAnswers(ctx context.Context, _ Scene, t *apply.Target) (Listing, error) {
	const sampledCells = 1 << 13
	var part *apply.Part
	var err error
	if t.Grid == nil {
		part, err = t.Whole(ctx)
	} else {
		part, err = t.Sample(ctx, sampledCells)
	}
	if err != nil {
		return Listing{}, err
	}
	rows, err := part.Table(ctx)
	if err != nil {
		return Listing{}, err
	}
	own := len(part.Sheet.Columns)
	rows.Columns = slices.Concat(rows.Columns[own:], rows.Columns[:own]) // the answers first, where they are seen
	return Listing{Header: rows.Names(), Whole: rows}, nil
}

// LacksTestLabel is what a classified file lacks that cannot be scored.
const LacksTestLabel study.Lack = "the file has no column of true classes, so it cannot be scored"

var test = Figure(About{
	Name: "test", Title: "Scores", Tab: ApplyTab, Offered: hasApplied,
	Help: "The accuracy and the confusion matrix in a classified file that has the label.",
}, chooseTest, drawTest)

type testOptions struct {
	target *apply.Target
	shares bool
}

func chooseTest(ctx context.Context, form *Form) (testOptions, error) {
	t, err := chooseTarget(ctx, form)
	if err == nil && t.Match.Label < 0 {
		err = fmt.Errorf("%s: %w; that would be one called %s", t.Title, LacksTestLabel, t.Rows.Label)
	}
	return testOptions{target: t, shares: form.Switch("shares", "Row shares", false)}, err
}

func drawTest(ctx context.Context, _ Scene, o testOptions) (*Drawing, error) {
	c, err := o.target.Census(ctx)
	if err != nil {
		return nil, err
	}
	classes, counts := o.target.Rows.ClassNames(), c.Score.Confusion
	if c.Score.Unknown() > 0 {
		classes = append(classes, "Other")
	} else {
		counts = mapped(counts[:len(classes)], func(row []int) []int { return row[:len(classes)] })
	}
	scores := counts.Scores()
	caption := sentences(append(c.Score.Findings(), fmt.Sprintf("Macro F1 %.3f.", scores.F1))...)
	return Single(o.target.Model.Title(), caption, plots.Confusion(classes, counts, o.shares)), nil
}

var matching = Table(About{
	Name: "matching", Title: "Columns", Tab: ApplyTab, Offered: hasApplied,
	Help: "Which column of a classified file each feature is read from, and how it is converted.",
}, chooseTarget, listMatching)

func listMatching(_ context.Context, _ Scene, t *apply.Target) (Listing, error) {
	l := Listing{Header: []string{"Feature", "Read from", "How"}}
	for i, v := range t.Match.Schema {
		columns, how := t.Match.Origin(i)
		from := names.Of(columns, func(j int) string { return t.Sheet.Columns[j].Name })
		var steps []string
		for _, j := range columns {
			if c := t.Sheet.Columns[j]; c.StatedUnit != "" {
				steps = append(steps, fmt.Sprintf("%s converted from %s to %s", c.Name, c.StatedUnit, c.Unit))
			}
		}
		if how != "" {
			steps = append(steps, strings.TrimSuffix(how, " ("+strings.Join(from, ", ")+")"))
		}
		if steps == nil {
			steps = []string{"as it is"}
		}
		l.Add(v.Name, strings.Join(from, ", "), strings.Join(steps, "; "))
	}
	return l, nil
}
