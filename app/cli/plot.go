package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"ecotone/app/domain"
	"ecotone/app/recipe"
	"ecotone/app/safefile"
	"ecotone/app/view"
	"ecotone/plots"
	"ecotone/plots/export"
)

type plotCommand struct {
	Recipe   string            `arg:"" help:"A recipe, a study, or a data file to run the default recipe on."`
	Figure   string            `placeholder:"NAME" help:"Such as regions or transect; ecotone reference lists them. Default: all that apply."`
	Output   string            `short:"o" required:"" placeholder:"PATH" help:"A .png, .svg or .pdf file; or, without --figure, a folder."`
	Size     string            `placeholder:"WxH" help:"Width and height in pixels, or with mm or in after them. A width alone, as in 85mm, takes the height that suits the figure. Default: as the study has it, or 2400."`
	FontSize float64           `placeholder:"POINTS" help:"The size of text. Default: to suit the figure."`
	DPI      int               `placeholder:"N" help:"Pixels to the inch, which sets the size of text. Default: 300, or less for a small figure."`
	Notes    bool              `help:"Print the title and the working notes on the figure. Otherwise they are only in its caption."`
	Format   export.Format     `default:"png" enum:"png,svg,pdf" help:"The format of the files in a folder."`
	Set      map[string]string `placeholder:"OPTION=VALUE" help:"Set one of the figure's options, as [figure.NAME] does in a recipe."`
	XRange   []float64         `name:"x-range" placeholder:"MIN,MAX" help:"The bounds of the horizontal axis."`
	YRange   []float64         `name:"y-range" placeholder:"MIN,MAX" help:"The bounds of the vertical axis."`
}

func (*plotCommand) Help() string {
	return `It prints the figure's caption. In a folder, the captions are in captions.txt. Examples:

  ecotone plot recipe.toml --figure regions -o regions.png
  ecotone plot recipe.toml --figure sheet --set figures=map,regions --size 175mm -o figure1.pdf
  ecotone plot recipe.toml --figure transect --set models=knn --y-range 0,2000 -o upper.pdf
  ecotone plot atlantic.ecotone -o figures`
}

func (c *plotCommand) Run(s *session) error {
	settings := map[string]string{}
	maps.Copy(settings, c.Set)
	for key, bounds := range map[string][]float64{view.XKeys.Range: c.XRange, view.YKeys.Range: c.YRange} {
		if bounds != nil {
			settings[key] = fmt.Sprint(bounds)
		}
	}
	_, notAFigure := export.FormatOf(c.Output)
	if c.Figure == "" {
		if notAFigure == nil || len(settings) > 0 {
			return errors.New("name the figure with --figure; without it, -o is a folder for all of them")
		}
		return c.drawAll(s)
	}
	if notAFigure != nil {
		return notAFigure
	}
	st, err := s.open(c.Recipe, c.Output)
	if err != nil {
		return err
	}
	options, err := c.options(st.Recipe().Print)
	if err != nil {
		return err
	}
	v, err := findFigure(st.Recipe(), c.Figure)
	if err != nil {
		return err
	}
	out, err := s.build(v, st, settings)
	if err != nil {
		return err
	}
	if err := view.Export(s.ctx, out.Figure, c.Output, options); err != nil {
		return err
	}
	if caption := out.Figure.FullCaption(); caption != "" {
		_, err = fmt.Fprintln(s.out(), caption)
	}
	return err
}

// options returns how the study prints, as the flags change it.
func (c *plotCommand) options(p recipe.Print) (plots.Options, error) {
	p.FontSize = cmp.Or(c.FontSize, p.FontSize)
	p.Notes = p.Notes || c.Notes
	if c.Size != "" {
		if !parseSize(c.Size, &p) {
			const rule = "--size must be a width, or a width and a height, as in 85mm, 175x120mm or 1600x1200"
			return plots.Options{}, fmt.Errorf("%s, not %q", rule, c.Size)
		}
		if p.Unit == "px" {
			shorter := min(p.Width, cmp.Or(p.Height, 0.75*p.Width))
			p.DPI = max(min(p.Filled().DPI, int(shorter/4)), export.MinDPI)
		}
	}
	p.DPI = cmp.Or(c.DPI, p.DPI)
	return p.Options()
}

var sizePattern = regexp.MustCompile(`^\s*([\d.]+)\s*(?:[x×]\s*([\d.]+))?\s*(mm|in|px)?\s*$`)

// parseSize sets p's width, height and unit, and reports whether the text gives them.
func parseSize(text string, p *recipe.Print) bool {
	parts := sizePattern.FindStringSubmatch(strings.ToLower(text))
	if parts == nil {
		return false
	}
	p.Width, _ = strconv.ParseFloat(parts[1], 64) // what is no number comes out as 0
	p.Height, _ = strconv.ParseFloat(parts[2], 64)
	p.Unit = cmp.Or(parts[3], "px")
	return p.Width > 0 && (p.Height > 0 || parts[2] == "")
}

func (c *plotCommand) drawAll(s *session) error {
	if err := safefile.CheckFolder(c.Output); err != nil {
		return err
	}
	st, err := s.open(c.Recipe, "")
	if err != nil {
		return err
	}
	options, err := c.options(st.Recipe().Print)
	if err != nil {
		return err
	}
	if err := s.checkSettings(st); err != nil {
		return err
	}
	s.note(domain.Views.Notes(s.ctx, st, domain.Views.Kinds...)...)
	if !st.IsQuick(s.ctx) {
		s.warnIfLong(st)
	}
	paths, err := domain.Views.ExportAll(s.ctx, st, c.Output, c.Format, options)
	if err == nil {
		_, err = fmt.Fprintln(s.out(), strings.Join(paths, "\n"))
	}
	return err
}

// findFigure returns the named figure, and points to the other command if a table has the name.
func findFigure(r recipe.Recipe, name string) (view.View, error) {
	v, err := domain.Views.Figure(r, name)
	if _, notATable := domain.Views.Table(r, name); err != nil && notATable == nil {
		return v, fmt.Errorf("%s is a table; use ecotone table", name)
	}
	return v, err
}
