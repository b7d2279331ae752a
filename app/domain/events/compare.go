package events

import (
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/earth/phenology"
)

func compareAll(rows *study.Rows) []recipe.Entry {
	seasons := Of(rows.Sheet)
	if seasons == nil {
		return nil
	}
	return []recipe.Entry{{Kind: phenology.ThermalTime.Name}, lstm(seasons.Channels)}
}

func lstm(channels int) recipe.Entry {
	return recipe.Entry{
		Kind:   "lstm",
		Steps:  []recipe.Entry{{Kind: "standard"}},
		Params: map[string]any{"channels": channels},
	}
}

// ComparePaper adds to an event study the models of Zheng, Chen and Zhang (2022): an ordinary,
// a weighted and an oversampled SVM, on raw and on summary windows, and an LSTM on oversampled windows.
func ComparePaper(rows *study.Rows, to *recipe.Recipe) {
	Windows.In(to).Summary = false // a step sums the days up for the models that want that
	channels := max(len(Of(rows.Sheet).Options.Columns), 1)
	for _, windows := range []string{"raw", "summary"} {
		steps := []recipe.Entry{{Kind: "standard"}}
		if windows == "summary" {
			steps = slices.Insert(steps, 0, recipe.Entry{Kind: "summary", Params: map[string]any{"channels": channels}})
		}
		oversampled := append(slices.Clone(steps), recipe.Entry{Kind: "smote"})
		weighted := map[string]any{"class_weight": "balanced"}
		to.ReplaceModel("ordinary svm, "+windows, recipe.Entry{Kind: "svm", Steps: steps})
		to.ReplaceModel("weighted svm, "+windows, recipe.Entry{Kind: "svm", Steps: steps, Params: weighted})
		to.ReplaceModel("oversampled svm, "+windows, recipe.Entry{Kind: "svm", Steps: oversampled})
	}
	network := lstm(channels)
	network.Steps = append(network.Steps, recipe.Entry{Kind: "smote"})
	to.ReplaceModel("lstm, raw", network)
}
