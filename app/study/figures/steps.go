package figures

import (
	"context"
	"errors"
	"slices"
	"strings"

	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/plots"
)

var beforeAfter = &Kind{
	Name: "before-after", Title: "Histograms", Tab: TransformTab,
	Help:    "Histograms of features, before the steps and after them.",
	Needs:   []Need{needRows},
	Options: func(in *Input) []Option { return []Option{someOf("features", "Features", 2, in.Rows.Data.Names)} },
	Draw: func(ctx context.Context, in *Input) (*plots.Figure, error) {
		prepared, err := in.Study.Prepared(ctx)
		if err != nil {
			return nil, err
		}
		f := &plots.Figure{Caption: stepsCaption(in, prepared), Columns: 2}
		for i, name := range value[[]string](in, "features") {
			before, after := slices.Index(in.Rows.Data.Names, name), slices.Index(prepared.Output.Names, name)
			if after < 0 { // a projection replaced it
				after = min(i, prepared.Output.X.Cols-1)
			}
			f.Panels = append(f.Panels,
				plots.Histogram(in.Rows.Features[before].Title(), in.Rows.Data.X.Column(before), plots.SeriesColor(0)),
				plots.Histogram(prepared.Output.Names[after]+", after the steps", prepared.Output.X.Column(after), plots.SeriesColor(1)))
		}
		if f.Panels == nil {
			return nil, errors.New("choose at least one feature to show")
		}
		f.Panels[0].Title, f.Panels[1].Title = "Before", "After"
		return f, nil
	},
}

func stepsCaption(in *Input, p *ml.Prepared) string {
	if len(p.Steps) == 0 {
		return "There are no steps, so models see the features as they are."
	}
	caption := "Steps: " + strings.Join(names.Of(p.Steps, func(s ml.FittedStep) string { return s.Kind.Name }), ", ") + ". Shown as fitted on all rows"
	if in.Study.Recipe().SearchesSteps() {
		caption += ", with the first value of each list"
	}
	return caption + "; scores refit them in each fold."
}
