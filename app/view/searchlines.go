package view

import (
	"fmt"
	"slices"
	"strings"

	"ecotone/app/study"
	"ecotone/plots"
	"ecotone/plots/palette"
)

// searchLine is the candidates of a model that differ only in the parameter across the chart.
type searchLine struct {
	traits    []string // what they have in common, in words
	standings []study.Standing
	best      float64
	chosen    bool // it has the candidate that the chart is about
}

// lines returns the best lines that can be told apart, in the recipe's order, and how many there are in all.
func (o searchOptions) lines() (lines []searchLine, all int) {
	const most = 2 * palette.SeriesColors
	for _, s := range o.board.Standings {
		if s.Err != nil || o.varied(s) < 0 {
			continue
		}
		traits := o.traits(s)
		at := slices.IndexFunc(lines, func(l searchLine) bool { return slices.Equal(l.traits, traits) })
		if at < 0 {
			at = len(lines)
			lines = append(lines, searchLine{traits: traits})
		}
		line := &lines[at]
		line.standings = append(line.standings, s)
		line.best = max(line.best, o.percent(s.Scores))
		line.chosen = line.chosen || s.String() == o.String()
	}
	for _, line := range lines {
		slices.SortStableFunc(line.standings, func(a, b study.Standing) int {
			return compareNumerals(o.value(a), o.value(b))
		})
	}
	for all = len(lines); len(lines) > most; {
		worst := -1
		for i, line := range lines {
			if !line.chosen && (worst < 0 || line.best < lines[worst].best) {
				worst = i
			}
		}
		lines = slices.Delete(lines, worst, worst+1)
	}
	return lines, all
}

// traits returns what tells a candidate's model from the others on the chart, and then its other choices.
// That is the step which is varied, such as "PCA", if no other model varies one of its kind.
func (o searchOptions) traits(s study.Standing) []string {
	titled, varied := s.Titled(), o.varied(s)
	traits := []string{titled.Model}
	isAlike := func(other study.Standing) bool {
		at := o.varied(other)
		return other.Model != s.Model && at >= 0 && other.Choices[at].Key == s.Choices[varied].Key
	}
	step := s.Choices[varied].Entry
	if step < len(s.Pipeline.Steps) && !slices.ContainsFunc(o.board.Standings, isAlike) {
		traits[0] = strings.ToUpper(s.Pipeline.Steps[step].Kind.Name)
	}
	for i, choice := range titled.Choices {
		if i != varied {
			traits = append(traits, fmt.Sprintf("%s = %v", choice.Param, choice.Value))
		}
	}
	return traits
}

// searchKeys names the lines. Those of two models, as of a PCA and an LDA, are solid and dashed,
// and share a colour where their other choices are the same.
func searchKeys(lines []searchLine) []plots.Key {
	var models, choices []string
	number := func(known *[]string, name string) int {
		if !slices.Contains(*known, name) {
			*known = append(*known, name)
		}
		return slices.Index(*known, name)
	}
	model, choice := make([]int, len(lines)), make([]int, len(lines))
	for i, line := range lines {
		model[i] = number(&models, line.traits[0])
		choice[i] = number(&choices, strings.Join(line.traits[1:], ", "))
	}
	paired := len(models) == 2 && len(choices) > 1 && len(choices) <= palette.SeriesColors
	keys := make([]plots.Key, len(lines))
	for i, line := range lines {
		keys[i] = plots.Key{Name: strings.Join(line.traits, ", "), Line: true}
		if len(models) == 1 {
			keys[i].Name = choices[choice[i]]
		}
		keys[i].Color, keys[i].Dashed = palette.SeriesColor(i), i >= palette.SeriesColors
		if paired {
			keys[i].Color, keys[i].Dashed = palette.SeriesColor(choice[i]), model[i] == 1
		}
	}
	return keys
}
