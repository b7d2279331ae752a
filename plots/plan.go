package plots

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// plan is where everything of a figure goes, at one size.
type plan struct {
	plotter.Style
	figure  *Figure
	options Options
	panels  []Panel // the figure's, with the labels that they share

	heading  []lettering.Block
	room     vg.Point // beneath the heading. If the height is open, it is the most that may be taken.
	chosen   *arrangement
	height   int // in pixels
	legendAt vg.Point
	inset    *box
}

// The sizes of text that suits itself to the figure, in points. Journals ask for 7 or so, and take no less than 5,
// which the smallest labels have in a cramped figure.
const (
	crampedFont = 6.2
	leastFont   = 7
	largestFont = 9.75
)

// newPlan tries each way to arrange the figure, and measures the one that leaves its data the most room.
func newPlan(f *Figure, o Options) (*plan, error) {
	if len(f.Panels) == 0 {
		return nil, errors.New("a figure needs at least one panel")
	}
	if f.InsetForFile && !o.ForFile {
		f = new(*f)
		f.Inset = nil
	}
	p := &plan{figure: f, options: o, panels: f.labelled()}
	width, height := o.Size()
	usual := min(max(min(width/64, cmp.Or(height, width)/34), leastFont), largestFont)
	err := p.choose(cmp.Or(vg.Length(o.FontSize), usual))
	if err == nil && o.FontSize == 0 && p.chosen.cramped() {
		err = p.choose(max(0.8*usual, crampedFont))
	}
	if err != nil {
		return nil, err
	}
	p.chosen.settle()
	p.place()
	return p, nil
}

// isOpen reports whether the height is to suit the figure.
func (p *plan) isOpen() bool { return p.options.Height == 0 }

// edge returns the empty border. A file has little, since the page around it has margins of its own.
func (p *plan) edge() vg.Length {
	if p.options.ForFile {
		return 0.4 * p.Em
	}
	return 0.8 * p.Em
}

// pageHeight is about what a journal's page leaves for a figure above its caption.
const pageHeight = 215 * vg.Millimeter

// choose finds the best arrangement for text of a size.
func (p *plan) choose(em vg.Length) error {
	o := p.options
	p.Style = plotter.Style{Theme: o.Theme, Em: em, DPI: o.DPI, Coarse: o.Coarse, Handles: !o.ForFile}
	width, height := o.Size()
	if p.isOpen() {
		height = max(min(pageHeight, 2.5*width), width)
	}
	p.room.X = width - 2*p.edge()
	p.writeHeading()
	p.room.Y = height - 2*p.edge() - p.headingHeight()

	p.chosen = nil
	best := -1.0
	sides := p.sides()
	for _, c := range p.candidates() {
		for _, side := range sides {
			a, err := p.arrange(c, side)
			if err != nil {
				return err
			}
			if merit := a.merit() * c.favour; merit > best {
				p.chosen, best = a, merit
			}
		}
	}
	return nil
}

func (p *plan) writeHeading() {
	f := p.figure
	p.heading = nil
	add := func(letters lettering.Style, text string) {
		if lines := letters.Wrap(text, p.room.X); lines != nil {
			p.heading = append(p.heading, lettering.Block{Style: letters, Lines: lines})
		}
	}
	if !p.options.Bare || f.KeepsTitle {
		add(bold(p.Letters(1.15, palette.Ink)), f.Title)
	}
	add(p.Letters(0.92, palette.Ink), f.Note)
	if !p.options.Bare && (f.parts == nil || p.options.ForFile) { // on screen, a sheet's figures each have theirs
		add(p.Letters(0.92, palette.Muted), f.notes())
	}
}

func (p *plan) headingHeight() (height vg.Length) {
	if p.heading != nil {
		height = p.Em / 2
	}
	for _, text := range p.heading {
		height += text.Height()
	}
	return height
}

// candidate is a layout that a figure could have.
type candidate struct {
	Layout
	cells  int     // the figure's panels, and then any gaps that fill its last row
	favour float64 // multiplies its merit
}

// candidates returns the layouts to try. Of equally good ones, the earlier is taken.
func (p *plan) candidates() []candidate {
	f, n := p.figure, len(p.panels)
	var all []candidate
	addGrid := func(columns int, favour float64) {
		layout, cells := grid(f.order(), columns)
		all = append(all, candidate{Layout: layout, cells: cells, favour: favour})
	}
	const fallback = 0.65 // of a layout other than the usual one
	switch own := min(f.Columns, n); {
	case f.Layout != nil:
		all = append(all, candidate{Layout: *f.Layout, cells: n, favour: 1})
		addGrid(2, fallback)
		addGrid(1, fallback)
		return all
	case own > 0:
		addGrid(own, 1)
		if f.KeepsColumns || len(f.Shown()) < n || !p.options.ForFile { // gaps keep a matrix in shape
			return all
		}
		for columns := max(own-1, 2); columns > 0; columns-- {
			addGrid(min(columns, n), fallback)
		}
		return all
	}
	wide := make([]bool, n)
	for i := range wide {
		wide[i] = p.panels[i].isWide()
	}
	mixed := slices.Contains(wide, true) && slices.Contains(wide, false)
	favour := 1.0
	for _, columns := range columnsToTry(n, !slices.Contains(wide, false)) {
		if mixed {
			all = append(all, candidate{Layout: flow(wide, columns), cells: n, favour: favour})
		} else {
			addGrid(columns, favour)
		}
		if p.isOpen() { // the others take more of the page
			favour = fallback
		}
	}
	return all
}

// columnsToTry lists the numbers of columns for n panels, from the most usual.
func columnsToTry(n int, wide bool) []int {
	usual := int(math.Ceil(math.Sqrt(float64(n))))
	switch {
	case wide:
		usual = min(ceilDiv(n, 3), 2)
	case n == 3:
		usual = 3
	}
	var columns []int
	for c := usual; c > 0; c-- {
		columns = append(columns, c)
	}
	for c := usual + 1; c <= min(n, 2*usual+1); c++ {
		columns = append(columns, c)
	}
	return columns
}

// place gives everything its position on the page.
func (p *plan) place() {
	a := p.chosen
	height := a.size.Y + a.takes.Y
	if a.position == beside {
		height = max(height, a.legend.size.Y+a.insetSize.Y+p.Em)
	}
	p.height = p.options.Height
	if p.isOpen() {
		p.room.Y = height
		p.height = int(math.Ceil((height + p.headingHeight() + 2*p.edge()).Dots(float64(p.DPI))))
	}
	top := p.edge() + (p.room.Y+height)/2 // what cannot fill the room is centred in it
	a.spread(vg.Point{X: p.edge(), Y: top})
	p.placeSide(rect(p.edge(), top-height, p.edge()+p.room.X, top))
}
