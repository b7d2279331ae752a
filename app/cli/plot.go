package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"

	"ecotone/app/safefile"
	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/plots"
	"ecotone/plots/export"
)

type plotCommand struct {
	Recipe   string            `arg:"" help:"A recipe, a study, or a data file to run the default recipe on."`
	Figure   string            `placeholder:"NAME" help:"Such as regions or transect; ecotone reference lists them. Default: all that apply."`
	Output   string            `short:"o" required:"" placeholder:"PATH" help:"A .png, .svg or .pdf file; or, without --figure, a folder."`
	Size     string            `placeholder:"WxH" help:"Width and height in pixels, or with mm or in after them. Default: as the study has it, or 2400x1800."`
	FontSize float64           `placeholder:"POINTS" help:"The size of text. Default: to suit the figure."`
	DPI      int               `placeholder:"N" help:"Pixels to the inch, which sets the size of text. Default: 300, or less for a small figure."`
	Format   export.Format     `default:"png" enum:"png,svg,pdf" help:"The format of the files in a folder."`
	Set      map[string]string `placeholder:"OPTION=VALUE" help:"Set one of the figure's options, as [figure.NAME] does in a recipe."`
	XRange   []float64         `name:"x-range" placeholder:"MIN,MAX" help:"The bounds of the horizontal axis."`
	YRange   []float64         `name:"y-range" placeholder:"MIN,MAX" help:"The bounds of the vertical axis."`
}

func (*plotCommand) Help() string {
	return `Examples:

  ecotone plot recipe.toml --figure regions -o regions.png
  ecotone plot recipe.toml --figure transect --set models=knn --y-range 0,2000 -o upper.pdf
  ecotone plot atlantic.ecotone -o figures`
}

func (c *plotCommand) Run(s *session) error {
	st, err := s.open(c.Recipe)
	if err != nil {
		return err
	}
	options, err := c.options(st.Recipe().Print)
	if err != nil {
		return err
	}
	settings := map[string]string{}
	maps.Copy(settings, c.Set)
	for key, bounds := range map[string][]float64{figures.XRangeKey: c.XRange, figures.YRangeKey: c.YRange} {
		if bounds != nil {
			settings[key] = fmt.Sprint(bounds)
		}
	}
	if c.Figure == "" {
		if _, err := export.FormatOf(c.Output); err == nil || len(settings) > 0 {
			return errors.New("name the figure with --figure; without it, -o is a folder for all of them")
		}
		return c.drawAll(s, st, options)
	}
	kind, err := find(c.Figure, true)
	if err != nil {
		return err
	}
	if _, err := export.FormatOf(c.Output); err != nil {
		return err
	}
	in, err := prepare(s, kind, withSettings(st, kind, settings))
	if err != nil {
		return err
	}
	figure, err := kind.Build(s.ctx, in)
	if err != nil {
		return err
	}
	return figures.Export(s.ctx, figure, c.Output, options)
}

// options returns how the study prints, as the flags change it.
func (c *plotCommand) options(p recipe.Print) (plots.Options, error) {
	p.FontSize = cmp.Or(c.FontSize, p.FontSize)
	if c.Size != "" {
		size := strings.ToLower(c.Size)
		if p.Unit = size[len(strings.TrimRight(size, "pxmin")):]; p.Unit == "" {
			p.Unit = "px"
		}
		size = strings.NewReplacer("x", " ", "×", " ").Replace(strings.TrimSuffix(size, p.Unit))
		if _, err := fmt.Sscanln(size, &p.Width, &p.Height); err != nil || p.Width <= 0 || p.Height <= 0 {
			return plots.Options{}, fmt.Errorf("--size must be a width and a height, as in 1600x1200 or 175x120mm, not %q", c.Size)
		}
		if p.Unit == "px" {
			p.DPI = max(min(p.Filled().DPI, int(min(p.Width, p.Height)/4)), export.MinDPI)
		}
	}
	p.DPI = cmp.Or(c.DPI, p.DPI)
	return p.Options()
}

func (c *plotCommand) drawAll(s *session, st *study.Study, options plots.Options) error {
	if err := checkSettings(s, st); err != nil {
		return err
	}
	paths, err := figures.ExportAll(s.ctx, st, c.Output, c.Format, options)
	if err == nil {
		_, err = fmt.Fprintln(s.out(), strings.Join(paths, "\n"))
	}
	return err
}

// checkSettings reports a setting of any figure that does not fit the study.
func checkSettings(s *session, st *study.Study) error {
	for _, kind := range figures.Select(func(k *figures.Kind) bool { return len(st.Recipe().Figures[k.Name]) > 0 }) {
		if _, err := prepare(s, kind, st); err != nil && !figures.DoesNotApply(err) {
			return err
		}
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
