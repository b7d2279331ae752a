package cli

import (
	"cmp"
	"fmt"

	"ecotone/app/domain"
	"ecotone/app/output"
	"ecotone/app/recipe"
	"ecotone/app/safefile"
	"ecotone/app/view"
)

type tableCommand struct {
	Recipe string            `arg:"" help:"A recipe, a study, or a data file to run the default recipe on."`
	Name   string            `arg:"" help:"Such as rules or per-class; ecotone reference lists them."`
	Output string            `short:"o" placeholder:"FILE.csv" help:"Write a CSV file in place of printing."`
	Set    map[string]string `placeholder:"OPTION=VALUE" help:"Set one of the table's options."`
}

func (*tableCommand) Help() string {
	return "Examples:\n\n  ecotone table recipe.toml rules\n  ecotone table atlantic.ecotone per-class --set candidate=knn -o classes.csv"
}

func (c *tableCommand) Run(s *session) error {
	if err := cmp.Or(output.CheckCSV(c.Output), safefile.Spare(c.Output, c.Recipe)); c.Output != "" && err != nil {
		return err
	}
	st, err := s.open(c.Recipe, c.Output)
	if err != nil {
		return err
	}
	v, err := findTable(st.Recipe(), c.Name)
	if err != nil {
		return err
	}
	out, err := s.build(v, st, c.Set)
	if err != nil {
		return err
	}
	if c.Output == "" {
		return printListing(s.out(), *out.Listing)
	}
	return output.Table(s.ctx, st, out.Listing.Table(), c.Output)
}

// findTable returns the named table, and points to the other command if a figure has the name.
func findTable(r recipe.Recipe, name string) (view.View, error) {
	v, err := domain.Views.Table(r, name)
	if _, notAFigure := domain.Views.Figure(r, name); err != nil && notAFigure == nil {
		return v, fmt.Errorf("%s is a figure; use ecotone plot", name)
	}
	return v, err
}
