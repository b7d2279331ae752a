package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ecotone/app/safefile"
	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/plots"
)

type plotCommand struct {
	Recipe string            `arg:"" help:"A recipe, a study, or a data file to run the default recipe on."`
	Figure string            `placeholder:"NAME" help:"Such as regions or transect; ecotone reference lists them. Default: all that apply."`
	Output string            `short:"o" required:"" placeholder:"PATH" help:"A .png, .svg or .pdf file; or, without --figure, a folder."`
	Size   string            `default:"2400x1800" help:"Width and height in pixels."`
	DPI    int               `placeholder:"N" help:"Pixels to the inch, which sets the size of text. Default: 300, or less for a small figure."`
	Format plots.Format      `default:"png" enum:"png,svg,pdf" help:"The format of the files in a folder."`
	Set    map[string]string `placeholder:"OPTION=VALUE" help:"Set one of the figure's options, as [figure.NAME] does in a recipe."`
	XRange []float64         `name:"x-range" placeholder:"MIN,MAX" help:"The bounds of the horizontal axis."`
	YRange []float64         `name:"y-range" placeholder:"MIN,MAX" help:"The bounds of the vertical axis."`
}

func (*plotCommand) Help() string {
	return `Examples:

  ecotone plot recipe.toml --figure regions -o regions.png
  ecotone plot recipe.toml --figure transect --set models=knn --y-range 0,2000 -o upper.pdf
  ecotone plot atlantic.ecotone -o figures`
}

func (c *plotCommand) Run(s *session) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	st, err := s.open(c.Recipe)
	if err != nil {
		return err
	}
	if c.Figure == "" {
		return c.drawAll(s, st, options)
	}
	kind, err := find(c.Figure, true)
	if err != nil {
		return err
	}
	if _, err := plots.FormatOf(c.Output); err != nil {
		return err
	}
	figure, err := draw(s, kind, withSettings(st, kind, c.Set))
	if err != nil {
		return err
	}
	x, y := figure.Axes(0, nil)
	options.View = plots.View{}
	for link, bounds := range map[string][]float64{x.Link: c.XRange, y.Link: c.YRange} {
		if bounds == nil {
			continue
		}
		if len(bounds) != 2 || !(plots.Range{Min: bounds[0], Max: bounds[1]}).Drawable() {
			return errors.New("a range is two numbers, the lower first, as in 34,36.5")
		}
		options.View[link] = plots.Range{Min: bounds[0], Max: bounds[1]}
	}
	return figures.Export(s.ctx, figure, c.Output, options)
}

func (c *plotCommand) options() (plots.Options, error) {
	o := plots.ForPrint()
	size := strings.NewReplacer("x", " ", "X", " ", "×", " ").Replace(c.Size)
	if _, err := fmt.Sscanln(size, &o.Width, &o.Height); err != nil {
		return o, fmt.Errorf("--size must be a width and a height in pixels, as in 1600x1200, not %q", c.Size)
	}
	o.DPI = cmp.Or(c.DPI, max(min(o.DPI, min(o.Width, o.Height)/4), plots.MinDPI))
	return o, o.Validate()
}

func (c *plotCommand) drawAll(s *session, st *study.Study, options plots.Options) error {
	if _, err := plots.FormatOf(c.Output); err == nil || c.Set != nil || c.XRange != nil || c.YRange != nil {
		return errors.New("name the figure with --figure; without it, -o is a folder for all of them")
	}
	// Every figure is built before any is written, so that a fault in the study leaves no files.
	var built []*plots.Figure
	var paths []string
	var lacks error
	for _, kind := range figures.Select(func(k *figures.Kind) bool { return k.Draw != nil }) {
		switch figure, err := draw(s, kind, st); {
		case figures.DoesNotApply(err):
			lacks = cmp.Or(lacks, err)
		case err != nil:
			return fmt.Errorf("%s: %w", kind.Name, err)
		default:
			built, paths = append(built, figure), append(paths, filepath.Join(c.Output, kind.Name+"."+string(c.Format)))
		}
	}
	if built == nil {
		return lacks
	}
	if err := os.MkdirAll(c.Output, 0o777); err != nil {
		return err
	}
	for i, figure := range built {
		if err := figures.Export(s.ctx, figure, paths[i], options); err != nil {
			return err
		}
		fmt.Fprintln(s.out(), paths[i])
	}
	return nil
}

// find is figures.Find, but points to the other command where that has the name.
func find(name string, figure bool) (*figures.Kind, error) {
	kind, err := figures.Find(name, figure)
	if _, other := figures.Find(name, !figure); err != nil && other == nil {
		return nil, fmt.Errorf("%s is %s", name, map[bool]string{true: "a table; use ecotone table", false: "a figure; use ecotone plot"}[figure])
	}
	return kind, err
}

func withSettings(st *study.Study, kind *figures.Kind, settings map[string]string) *study.Study {
	if len(settings) == 0 {
		return st
	}
	return st.With(st.Recipe().Edited(func(r *recipe.Recipe) {
		for option, value := range settings {
			r.Set(kind.Name, option, value)
		}
	}))
}

// prepare is Kind.Prepare, but a setting that does not fit is an error.
func prepare(s *session, kind *figures.Kind, st *study.Study) (*figures.Input, error) {
	in, err := kind.Prepare(s.ctx, st)
	if err != nil {
		return nil, err
	}
	return in, kind.Check(in)
}

func draw(s *session, kind *figures.Kind, st *study.Study) (*plots.Figure, error) {
	in, err := prepare(s, kind, st)
	if err != nil {
		return nil, err
	}
	return kind.Draw(s.ctx, in)
}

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
	kind, err := find(c.Name, false)
	if err != nil {
		return err
	}
	st, err := s.open(c.Recipe)
	if err != nil {
		return err
	}
	in, err := prepare(s, kind, withSettings(st, kind, c.Set))
	if err != nil {
		return err
	}
	listing, err := kind.List(s.ctx, in)
	switch {
	case err != nil:
		return err
	case c.Output == "":
		return printListing(s.out(), listing)
	}
	if err := safefile.Spare(c.Output, c.Recipe); err != nil {
		return err
	}
	return st.WriteListing(s.ctx, listing, c.Output)
}
