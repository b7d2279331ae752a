package recipe

import (
	"cmp"
	"slices"
	"strings"

	"ecotone/ml"
)

// ComparedPrefix starts the name of each model that "Compare all" adds, and its kind ends it.
const ComparedPrefix = "all: "

// ModelTitle returns the named model's name for people. A name that only says its kind, as "forest 2" does,
// becomes "Random forest 2". One that a person gave stays as it is.
func (r Recipe) ModelTitle(name string) string {
	i := slices.Index(r.ModelNames(), name)
	if i < 0 {
		return name
	}
	kind, err := r.Kinds().Model(r.Models[i].Kind)
	if err != nil {
		return name
	}
	title := name
	number, numbered := strings.CutPrefix(name, kind.Name+" ")
	switch {
	case name == ComparedPrefix+kind.Name && slices.Contains(r.ModelNames(), kind.Name):
		title = kind.Title + ", preset"
	case name == kind.Name, name == ComparedPrefix+kind.Name:
		title = kind.Title
	case numbered && strings.Trim(number, "0123456789") == "":
		title = kind.Title + " " + number
	}
	if slices.Contains(r.ModelNames(), title) {
		return name // a person has given that title to another
	}
	return title
}

// Title is String in the words of the window and the figures, as in "Random forest (smallest leaf = 3)".
func (c Candidate) Title() string { return c.Titled().String() }

// ModelTitle returns the title of the candidate's model alone.
func (c Candidate) ModelTitle() string { return cmp.Or(c.modelTitle, c.Model) }

// Titled returns a candidate only for showing, which has titles in place of the recipe's names.
func (c Candidate) Titled() Candidate {
	c.Model = c.ModelTitle()
	c.Choices = slices.Clone(c.Choices)
	for i, choice := range c.Choices {
		_, param := c.Declared(choice)
		if len(param.Name) > 1 { // a letter, such as k, is known by itself
			c.Choices[i].Param = param.InSentence()
		}
		if word, ok := choice.Value.(string); ok {
			c.Choices[i].Value = param.WordTitle(word)
		}
	}
	return c
}

// Declared returns the kind of step or model that one of the candidate's choices is for, and the parameter.
func (c Candidate) Declared(choice Choice) (*ml.Declaration, ml.Param) {
	kind := &c.Pipeline.Model.Kind.Declaration
	if choice.Entry < len(c.Pipeline.Steps) {
		kind = &c.Pipeline.Steps[choice.Entry].Kind.Declaration
	}
	param, _ := kind.Param(choice.Param) // the choice was made from it
	return kind, param
}
