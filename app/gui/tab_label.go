package gui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/ml/cluster"
	"ecotone/ml/table"
	"ecotone/plots/palette"
)

// labelSide is the controls of the Label tab.
type labelSide struct {
	w       *Window
	tallies []tally // by polygon or cluster
}

// tally is the colour and the number of rows of a polygon or a cluster, which change without rebuilding its controls.
type tally struct {
	swatch *canvas.Circle
	rows   *widget.Label
}

func (w *Window) labelTab() *tab {
	side, pane := &labelSide{w: w}, w.newPane(figures.LabelTab, false)
	controls := w.newPanel(side.state, side.build)
	onlyDiagram := refreshFunc(func() {
		clusters := w.recipe().Labels.By == recipe.ByClusters
		if setVisible(pane.switcher, clusters); !clusters && pane.kind != pane.kinds[0] {
			pane.choose(pane.kinds[0])
		}
	})
	return &tab{
		name: figures.LabelTab, pane: pane, parts: []refresher{controls, refreshFunc(side.count), onlyDiagram},
		content: withSide(sideWidth, scrolling(controls.content, widget.NewSeparator(), pane.options.content), pane.content),
		wanted:  func(r recipe.Recipe) bool { return r.Labels.OnDiagram() },
	}
}

// state leaves out the corners, so that dragging one rebuilds nothing.
func (s *labelSide) state(r recipe.Recipe) string {
	l := r.Labels
	state := fmt.Sprintf("%q %q %q %q %q %q", l.By, s.axes(l), l.Method, l.Credit, l.PartNames(), s.columns())
	for _, p := range l.Polygons {
		state += fmt.Sprint(p.Depth)
	}
	return state
}

// axes returns the columns of the diagram.
func (s *labelSide) axes(l recipe.Labels) [2]string {
	if made := s.w.doc.facts.labelling; made != nil {
		return [2]string{made.X.Name, made.Y.Name}
	}
	return [2]string{l.X, l.Y}
}

// columns returns those that can be an axis.
func (s *labelSide) columns() (names []string) {
	if sheet := cmp.Or(s.w.doc.facts.sheet, s.w.doc.facts.file); sheet != nil {
		for _, c := range sheet.Columns {
			if c.Type == table.Number {
				names = append(names, c.Name)
			}
		}
	}
	return names
}

func (s *labelSide) build(p *panel) []fyne.CanvasObject {
	w, l := s.w, s.w.recipe().Labels
	ways := map[string]recipe.Labeller{"Polygons": recipe.ByPolygons, "Clusters": recipe.ByClusters}
	way, own := "Clusters", s.clusterControls
	if l.By == recipe.ByPolygons {
		way, own = "Polygons", s.polygonControls
	}
	s.tallies = nil
	objects := append([]fyne.CanvasObject{labelled("Label by", newSelect([]string{"Polygons", "Clusters"}, way, func(way string) { w.labelBy(ways[way]) }))}, own(p)...)
	if len(l.Polygons) > 0 { // their corners are in the units of these axes
		return objects
	}
	axes := s.axes(l)
	return append(objects,
		labelled("Across", newSelect(s.columns(), axes[0], func(name string) { w.edit("", func(r *recipe.Recipe) { r.Labels.X = name }) })),
		labelled("Up", newSelect(s.columns(), axes[1], func(name string) { w.edit("", func(r *recipe.Recipe) { r.Labels.Y = name }) })))
}

func (s *labelSide) polygonControls(p *panel) []fyne.CanvasObject {
	w, l, fault := s.w, s.w.recipe().Labels, newFault()
	objects := []fyne.CanvasObject{w.newMenuButton("Published ranges", theme.MenuDropDownIcon(), w.oceanItems), fault}
	for i, name := range l.PartNames() {
		objects = append(objects, s.partRow(p, fault, i, name,
			newTool("", theme.MoreVerticalIcon(), func() { w.askPolygon(i) }),
			newTool("", theme.DeleteIcon(), func() { w.edit("", func(r *recipe.Recipe) { r.Labels.RemovePolygon(i) }) })))
	}
	if l.Polygons == nil {
		return append(objects, newParagraph("Drag around some samples to label them."))
	}
	objects = append(objects, newNote("Drag around samples to add a polygon. Drag a corner to move it, or the middle of an edge to add one. Right-click a corner to remove it. Where polygons overlap, the smallest wins."))
	if l.Credit != "" {
		objects = append(objects, newNote("After "+l.Credit+". Each range holds within its own layer of depth."))
	}
	return objects
}

func (s *labelSide) clusterControls(p *panel) []fyne.CanvasObject {
	w, l, fault := s.w, s.w.recipe().Labels, newFault()
	method, count := l.Clustering()
	set := func(method cluster.Method, count int) {
		w.edit("", func(r *recipe.Recipe) { r.Labels.SetClustering(method, count) })
	}
	var counts []string
	for n := 2; n <= recipe.MaxClusters; n++ {
		counts = append(counts, strconv.Itoa(n))
	}
	objects := []fyne.CanvasObject{
		labelled("Method", newSelect(cluster.Methods, string(method), func(name string) { set(cluster.Method(name), count) })),
		labelled("Number", newSelect(counts, strconv.Itoa(count), func(n string) { set(method, 2+slices.Index(counts, n)) })),
		fault,
	}
	for i, name := range l.PartNames() {
		objects = append(objects, s.partRow(p, fault, i, name))
	}
	return append(objects, newNote("Give clusters the same name to merge them. They are found in the features that are ticked in the Data tab."))
}

// partRow returns the colour, the name and the number of rows of a polygon or a cluster, before any buttons.
func (s *labelSide) partRow(p *panel, fault *widget.Label, part int, name string, buttons ...fyne.CanvasObject) fyne.CanvasObject {
	t := tally{swatch: &canvas.Circle{}, rows: &widget.Label{Alignment: fyne.TextAlignTrailing, SizeName: theme.SizeNameCaptionText}}
	s.tallies = append(s.tallies, t)
	entry := newEntry(name, func(name string) {
		p.attempt(fmt.Sprint("name ", part), fault, func(r *recipe.Recipe) error {
			r.Labels.Rename(part, name)
			return nil
		})
	})
	swatch := container.NewCenter(container.NewGridWrap(fyne.NewSquareSize(12), t.swatch))
	return container.NewBorder(nil, nil, swatch, container.NewHBox(append([]fyne.CanvasObject{fixedWidth(52, container.NewCenter(t.rows))}, buttons...)...), entry)
}

// count brings the tallies up to date.
func (s *labelSide) count() {
	made := s.w.doc.facts.labelling
	for i, t := range s.tallies {
		part, text := study.Part{}, ""
		if made != nil && len(made.Parts) == len(s.tallies) {
			part, text = made.Parts[i], strconv.Itoa(made.Parts[i].Rows)
		}
		if t.swatch.FillColor = part.Color; part.Color == palette.Muted {
			t.swatch.FillColor = theme.Color(theme.ColorNameDisabled)
		}
		t.swatch.Refresh()
		t.rows.SetText(text)
	}
}

// askPolygon asks for a polygon's long name and its range of depth.
func (w *Window) askPolygon(i int) {
	p := w.recipe().Labels.Polygons[i]
	long, limits := newEntry(p.LongName, nil), []*field{newEntry("", nil), newEntry("", nil)}
	for j, depth := range p.Depth {
		limits[j].Text = fmt.Sprint(depth)
	}
	change := func(r *recipe.Recipe) error {
		p := &r.Labels.Polygons[i]
		if p.LongName, p.Depth = long.Text, nil; limits[0].Text+limits[1].Text == "" {
			return nil
		}
		for _, limit := range limits {
			depth, err := parseNumber(limit.Text)
			if err != nil {
				return fmt.Errorf("give both depths as numbers, or neither; %q is not one", limit.Text)
			}
			p.Depth = append(p.Depth, depth)
		}
		return nil
	}
	content := container.NewVBox(labelled("Long name", long), labelled("Top (m)", limits[0]), labelled("Bottom (m)", limits[1]), newNote("With no depths, it labels samples at any depth."))
	w.form(p.Name, "Apply", content, func() (func(), error) {
		return func() { w.edit("", func(r *recipe.Recipe) { _ = change(r) }) }, w.recipe().Try(change)
	})
}
