package gui

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/domain/labels"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/cluster"
	"ecotone/ml/table"
	"ecotone/plots/palette"
)

// labelControls is the part of the Explore tab in which polygons or clusters make the labels.
type labelControls struct {
	w        *Window
	controls *panel
	tallies  []tally // by polygon or cluster

	loading   document.Lane
	loadedFor labelInputs
	labelling *labels.Labelling // nil until it is known
}

// labelInputs is what the labelling is asked for again after.
type labelInputs struct {
	study *study.Study
	sheet *study.Sheet
}

// tally is the colour and the number of rows of a polygon or a cluster, which change without rebuilding its controls.
type tally struct {
	swatch *canvas.Circle
	rows   *widget.Label
}

func newLabelControls(w *Window) *labelControls {
	c := &labelControls{w: w}
	c.controls = newPanel(w, c.state, c.buildControls)
	return c
}

func (c *labelControls) refresh() {
	c.load()
	c.controls.refresh()
	c.count()
}

// load brings the labelling up to date, in the background.
func (c *labelControls) load() {
	now := labelInputs{c.w.doc.Study(), c.w.doc.Facts().Sheet}
	if now == c.loadedFor {
		return
	}
	c.loadedFor = now
	if now.sheet == nil || !now.study.Recipe().Labels.OnDiagram() {
		c.loading.Stop()
		c.labelling = nil
		return
	}
	work := func(ctx context.Context) (*labels.Labelling, error) { return labels.Of(ctx, now.study) }
	document.Start(c.w.jobs, &c.loading, "Reading", work, func(l *labels.Labelling, _ error) {
		c.labelling = l // the diagram shows any fault
		c.controls.refresh()
		c.count()
	})
}

// state leaves out the corners, so that dragging one rebuilds nothing.
func (c *labelControls) state(r recipe.Recipe) string {
	l := r.Labels
	state := fmt.Sprintf("%q %q %q %q %q %q", l.By, c.axes(l), l.Method, l.Credit, l.PartNames(), c.columns())
	state += fmt.Sprint(lacksLabels(c.w.doc.Facts().Fault), c.w.domains.makeRows())
	for _, p := range l.Polygons {
		state += fmt.Sprint(p.Depth)
	}
	return state
}

// axes returns the columns of the diagram.
func (c *labelControls) axes(l recipe.Labels) [2]string {
	if c.labelling != nil {
		return [2]string{c.labelling.X.Name, c.labelling.Y.Name}
	}
	return [2]string{l.X, l.Y}
}

// columns returns those that can be an axis.
func (c *labelControls) columns() (names []string) {
	if sheet := c.w.doc.Facts().Table(); sheet != nil {
		for _, column := range sheet.Columns {
			if column.Type == table.Number {
				names = append(names, column.Name)
			}
		}
	}
	return names
}

func (c *labelControls) editLabels(change func(*recipe.Labels)) {
	c.w.doc.Edit("", func(r *recipe.Recipe) { change(&r.Labels) })
}

func (c *labelControls) buildControls(*panel) []fyne.CanvasObject {
	l := c.w.doc.Recipe().Labels
	c.tallies = nil
	domain := labelsDomain{w: c.w}
	menu := menuButton{"Labels", domain.items}.build(c.w)
	if !l.OnDiagram() {
		return append([]fyne.CanvasObject{menu}, domain.shortcuts()...)
	}
	ways := map[string]string{"Polygons": recipe.ByPolygons, "Clusters": recipe.ByClusters}
	way, own := "Clusters", c.clusterControls
	if l.By == recipe.ByPolygons {
		way, own = "Polygons", c.polygonControls
	}
	choice := widgets.Select([]string{"Polygons", "Clusters"}, way, func(way string) { labelBy(c.w, ways[way]) })
	objects := append([]fyne.CanvasObject{menu, widgets.Labelled("Label by", choice)}, own()...)
	if len(l.Polygons) > 0 { // their corners are in the units of these axes
		return objects
	}
	axes := c.axes(l)
	across := widgets.Select(c.columns(), axes[0], func(name string) {
		c.editLabels(func(l *recipe.Labels) { l.X = name })
	})
	up := widgets.Select(c.columns(), axes[1], func(name string) {
		c.editLabels(func(l *recipe.Labels) { l.Y = name })
	})
	return append(objects, widgets.Labelled("Across", across), widgets.Labelled("Up", up))
}

func (c *labelControls) polygonControls() []fyne.CanvasObject {
	l, fault := c.w.doc.Recipe().Labels, widgets.Fault()
	var objects []fyne.CanvasObject
	for _, way := range gather(c.w.domains, extension.labellers) {
		if way.polygons != nil {
			objects = append(objects, way.polygons.build(c.w))
		}
	}
	objects = append(objects, fault)
	for i, name := range l.PartNames() {
		more := widgets.Tool("", theme.MoreVerticalIcon(), func() { c.askPolygon(i) })
		remove := widgets.Tool("", theme.DeleteIcon(), func() {
			c.editLabels(func(l *recipe.Labels) { l.RemovePolygon(i) })
		})
		objects = append(objects, c.partRow(fault, i, name, more, remove))
	}
	if l.Polygons == nil {
		return append(objects, widgets.Paragraph("Drag around some samples to label them."))
	}
	objects = append(objects, widgets.Note("Drag around samples to add a polygon. "+
		"Drag a corner to move it, or the middle of an edge to add one. Right-click a corner to remove it. "+
		"Where polygons overlap, the smallest wins."))
	if l.Credit != "" {
		objects = append(objects, widgets.Note("After "+l.Credit+". Each range holds within its own layer of depth."))
	}
	return objects
}

func (c *labelControls) clusterControls() []fyne.CanvasObject {
	l, fault := c.w.doc.Recipe().Labels, widgets.Fault()
	method, count := l.Clustering()
	set := func(method cluster.Method, count int) {
		c.editLabels(func(l *recipe.Labels) { l.SetClustering(method, count) })
	}
	var counts []string
	for n := 2; n <= recipe.MaxClusters; n++ {
		counts = append(counts, strconv.Itoa(n))
	}
	methods := widgets.Select(cluster.Methods, string(method), func(name string) { set(cluster.Method(name), count) })
	number := widgets.Select(counts, strconv.Itoa(count), func(n string) { set(method, 2+slices.Index(counts, n)) })
	objects := []fyne.CanvasObject{widgets.Labelled("Method", methods), widgets.Labelled("Number", number), fault}
	for i, name := range l.PartNames() {
		objects = append(objects, c.partRow(fault, i, name))
	}
	return append(objects, widgets.Note("Give clusters the same name to merge them. "+
		"They are found in the features that are ticked in the Data tab."))
}

// partRow returns the colour, the name and the number of rows of a polygon or a cluster, before any buttons.
func (c *labelControls) partRow(
	fault *widget.Label, part int, name string, buttons ...fyne.CanvasObject,
) fyne.CanvasObject {
	swatch := &canvas.Circle{}
	rows := &widget.Label{Alignment: fyne.TextAlignTrailing, SizeName: theme.SizeNameCaptionText}
	c.tallies = append(c.tallies, tally{swatch, rows})
	entry := widgets.Entry(name, func(name string) {
		c.controls.attempt(fmt.Sprint("name ", part), fault, func(r *recipe.Recipe) error {
			r.Labels.Rename(part, name)
			return nil
		})
	})
	left := container.NewCenter(container.NewGridWrap(fyne.NewSquareSize(12), swatch))
	right := append([]fyne.CanvasObject{widgets.FixedWidth(52, container.NewCenter(rows))}, buttons...)
	return container.NewBorder(nil, nil, left, container.NewHBox(right...), entry)
}

// count brings the tallies up to date.
func (c *labelControls) count() {
	known := c.labelling != nil && len(c.labelling.Parts) == len(c.tallies)
	for i, tally := range c.tallies {
		var part labels.Part
		var text string
		if known {
			part = c.labelling.Parts[i]
			text = strconv.Itoa(part.Rows)
		}
		tally.swatch.FillColor = part.Color
		if part.Color == palette.Muted {
			tally.swatch.FillColor = theme.Color(theme.ColorNameDisabled)
		}
		tally.swatch.Refresh()
		tally.rows.SetText(text)
	}
}

// askPolygon asks for a polygon's long name and its range of depth.
func (c *labelControls) askPolygon(i int) {
	w, polygon := c.w, c.w.doc.Recipe().Labels.Polygons[i]
	long := widgets.Entry(polygon.LongName, nil)
	limits := []*widgets.Field{widgets.Entry("", nil), widgets.Entry("", nil)}
	for j, depth := range polygon.Depth {
		limits[j].Text = fmt.Sprint(depth)
	}
	change := func(r *recipe.Recipe) error {
		p := &r.Labels.Polygons[i]
		p.LongName = long.Text
		p.Depth = nil
		if limits[0].Text+limits[1].Text == "" {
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
	content := container.NewVBox(
		widgets.Labelled("Long name", long),
		widgets.Labelled("Top (m)", limits[0]),
		widgets.Labelled("Bottom (m)", limits[1]),
		widgets.Note("With no depths, it labels samples at any depth."))
	w.dialogs.Form(polygon.Name, "Apply", content, func() (func(), error) {
		return func() { w.doc.Edit("", func(r *recipe.Recipe) { _ = change(r) }) }, w.doc.Recipe().Try(change)
	})
}
