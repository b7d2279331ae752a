package recipe

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"ecotone/ml/names"
	"ecotone/plots"
	"ecotone/plots/export"
)

// Print is how a study's figures are exported. What is 0 takes its default.
type Print struct {
	Width    float64 `toml:"width,omitempty"`
	Height   float64 `toml:"height,omitempty"` // 0 suits each figure
	Unit     string  `toml:"unit,omitempty"`   // one of PrintUnits
	DPI      int     `toml:"dpi,omitempty"`
	FontSize float64 `toml:"font_size,omitempty"` // in points
	Notes    bool    `toml:"notes,omitempty"`     // the title and the working notes are printed on the figure
}

// PrintUnits lists the units of a figure's size. The first is the default.
func PrintUnits() []string { return []string{"mm", "in", "px"} }

// Filled returns p with the defaults spelled out, but for the height and the font size, which suit the figure.
func (p Print) Filled() Print {
	usual := export.ForPrint()
	if p.Width == 0 && p.Height == 0 {
		p.Width = float64(usual.Width)
		p.Unit = "px"
	}
	p.Width = cmp.Or(p.Width, p.Height*4/3)
	p.Unit = cmp.Or(p.Unit, PrintUnits()[0])
	p.DPI = cmp.Or(p.DPI, usual.DPI)
	return p
}

// In returns the same size in another unit.
func (p Print) In(unit string) Print {
	p = p.Filled()
	inches := map[string]float64{"mm": 1 / 25.4, "in": 1, "px": 1 / float64(p.DPI)}
	scale := inches[p.Unit] / inches[unit]
	p.Width *= scale
	p.Height *= scale
	p.Unit = unit
	return p
}

// Options returns how to draw a figure of this size.
func (p Print) Options() (plots.Options, error) {
	p = p.Filled()
	if !slices.Contains(PrintUnits(), p.Unit) {
		return plots.Options{}, names.Unknown("unit", p.Unit, PrintUnits())
	}
	pixels := p.In("px")
	o := export.ForPrint()
	o.Width = int(math.Round(pixels.Width))
	o.Height = int(math.Round(pixels.Height))
	o.DPI = p.DPI
	o.FontSize = p.FontSize
	o.Bare = !p.Notes
	if p.FontSize != 0 && !(p.FontSize >= 4 && p.FontSize <= 36) {
		return o, fmt.Errorf("the font size must be from 4 to 36 points, not %g", p.FontSize)
	}
	return o, export.Validate(o)
}

// ClassStyle is how one class is shown.
type ClassStyle struct {
	Label string `toml:"label"` // as in the data
	Name  string `toml:"name,omitempty"`
	Color string `toml:"color,omitempty"` // such as "#3366cc"
}

// RGB returns the style's colour, if it has a valid one.
func (c ClassStyle) RGB() (color.NRGBA, bool) {
	parsed, err := colorful.Hex(strings.ToLower(c.Color))
	r, g, b := parsed.RGB255()
	return color.NRGBA{R: r, G: g, B: b, A: 255}, err == nil
}

func (r Recipe) checkPrint() error {
	if _, err := r.Print.Options(); err != nil {
		return r.Blame("print", err)
	}
	for i, c := range r.Classes {
		key := fmt.Sprintf("class.%d", i)
		if _, ok := c.RGB(); !ok && c.Color != "" {
			return r.Blame(key+".color", fmt.Errorf("a colour is written like #3366cc, not %q", c.Color))
		}
		if slices.ContainsFunc(r.Classes[:i], func(other ClassStyle) bool { return other.Label == c.Label }) {
			return r.Blame(key, fmt.Errorf("the class %q is listed twice", c.Label))
		}
	}
	return nil
}
