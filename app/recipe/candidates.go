package recipe

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ecotone/ml"
)

// MaxCandidates is the most pipelines that a recipe's lists may multiply out to.
const MaxCandidates = 2000

// Candidate is one pipeline of a recipe: a model, with one value from each list.
type Candidate struct {
	Model    string // the model's name
	Pipeline ml.Pipeline
	Choices  []Choice

	modelTitle string
}

// Choice is the value that a candidate takes from a list.
type Choice struct {
	Key   string // as in "pca.components"
	Entry int    // the index of the step in the pipeline, or len(Steps) for the model
	Param string
	Value any
}

// String returns the model's name and its searched values.
func (c Candidate) String() string {
	if len(c.Choices) == 0 {
		return c.Model
	}
	return c.Model + " (" + c.Searched() + ")"
}

// Searched lists the candidate's searched values.
func (c Candidate) Searched() string {
	parts := make([]string, len(c.Choices))
	for i, choice := range c.Choices {
		parts[i] = fmt.Sprintf("%s = %v", choice.Param, choice.Value)
	}
	return strings.Join(parts, ", ")
}

// Candidates multiplies out the recipe's lists, model by model, the last list fastest.
func (r Recipe) Candidates() ([]Candidate, error) {
	var all []Candidate
	for i, m := range r.Models {
		candidates, err := r.expand(m, MaxCandidates-len(all))
		if err != nil {
			return nil, r.Blame(fmt.Sprintf("model.%d", i), err)
		}
		all = append(all, candidates...)
	}
	return all, nil
}

func (r Recipe) expand(m Entry, room int) ([]Candidate, error) {
	kind, err := r.Kinds().Model(m.Kind)
	if err != nil {
		return nil, err
	}
	if kind.Input != "" { // it takes other columns, as they are
		m.Alone = true
		m.Steps = nil
	}
	entries := append(r.StepsOf(m), m)
	combinations := [][]Choice{nil}
	for i, e := range entries {
		decl, err := r.Declaration(e.Kind, i < len(entries)-1)
		if err != nil {
			return nil, err
		}
		for _, p := range decl.Params {
			values, searched := e.Params[p.Name].([]any)
			if !searched {
				continue
			}
			if len(combinations)*len(values) > room {
				const message = "the lists multiply out to more than %d candidates, too many to finish; shorten them"
				return nil, fmt.Errorf(message, MaxCandidates)
			}
			combinations = extend(combinations, Choice{Key: e.Kind + "." + p.Name, Entry: i, Param: p.Name}, values)
		}
	}
	title := r.ModelTitle(m.Name)
	candidates := make([]Candidate, len(combinations))
	for c, choices := range combinations {
		steps, err := r.steps(entries[:len(entries)-1], choices)
		if err != nil {
			return nil, err
		}
		model := ml.Model{Kind: kind, Values: m.values(len(steps), choices)}
		candidates[c] = Candidate{Model: m.Name, Pipeline: ml.Pipeline{Steps: steps, Model: model}, Choices: choices}
		candidates[c].modelTitle = title
	}
	return candidates, nil
}

// extend follows each combination with each value of one more choice.
func extend(combinations [][]Choice, choice Choice, values []any) [][]Choice {
	if slices.ContainsFunc(combinations[0], func(c Choice) bool { return c.Key == choice.Key }) {
		choice.Key = strings.Replace(choice.Key, ".", fmt.Sprintf("#%d.", choice.Entry+1), 1)
	}
	var longer [][]Choice
	for _, combination := range combinations {
		for _, choice.Value = range values {
			longer = append(longer, append(slices.Clone(combination), choice))
		}
	}
	return longer
}

// SharedSteps returns the steps that all models have, with the first value of any list.
func (r Recipe) SharedSteps() ([]ml.Step, error) { return r.steps(r.Steps, nil) }

// SearchesSteps reports whether a step that all models have holds a list.
func (r Recipe) SearchesSteps() bool { return slices.ContainsFunc(r.Steps, Entry.searches) }

// Searches reports whether any step or model holds a list.
func (r Recipe) Searches() bool {
	return r.SearchesSteps() || slices.ContainsFunc(r.Models, Entry.searches)
}

func (e Entry) searches() bool {
	for _, value := range e.Params {
		if list, _ := value.([]any); len(list) > 1 {
			return true
		}
	}
	return slices.ContainsFunc(e.Steps, Entry.searches)
}

func (r Recipe) steps(entries []Entry, choices []Choice) ([]ml.Step, error) {
	steps := make([]ml.Step, len(entries))
	for i, e := range entries {
		kind, err := r.Kinds().Step(e.Kind)
		if err != nil {
			return nil, err
		}
		steps[i] = ml.Step{Kind: kind, Columns: r.Expand(e.Columns), Values: e.values(i, choices)}
	}
	return steps, nil
}

// values returns the entry's parameters with each list settled by the choices, or else by its first value.
func (e Entry) values(index int, choices []Choice) ml.Values {
	values := ml.Values{}
	maps.Copy(values, e.Params)
	for name, value := range values {
		if list, searched := value.([]any); searched {
			values[name] = list[0]
		}
	}
	for _, c := range choices {
		if c.Entry == index {
			values[c.Param] = c.Value
		}
	}
	return values
}

// Adopt chooses the candidate's model, and replaces each list that it was searched over with its value.
func (r *Recipe) Adopt(c Candidate) {
	for i := range r.Models {
		r.Models[i].Chosen = r.Models[i].Name == c.Model
	}
	m := &r.Models[slices.Index(r.ModelNames(), c.Model)]
	entries := append(r.StepsOf(*m), *m) // copies that share their Params
	for _, choice := range c.Choices {
		if choice.Entry == len(c.Pipeline.Steps) {
			choice.Entry = len(entries) - 1 // the model, though it may have passed over the steps
		}
		entries[choice.Entry].Params[choice.Param] = choice.Value
	}
}

// ModelsOf returns the names of the models whose kinds match.
func (r Recipe) ModelsOf(match func(*ml.ModelKind) bool) []string {
	var found []string
	for _, m := range r.Models {
		if kind, err := r.Kinds().Model(m.Kind); err == nil && match(kind) {
			found = append(found, m.Name)
		}
	}
	return found
}
