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

// labelTab shows the diagram on which polygons or clusters make the labels.
type labelTab struct {
	w        *Window
	pane     *pane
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

func (t *labelTab) build() *page {
	t.pane = newPane(t.w, labels.Tab, false)
	t.controls = newPanel(t.w, t.state, t.buildControls)
	side := widgets.Scrolling(t.controls.content, widget.NewSeparator(), t.pane.options.content)
	return &page{
		name:    labels.Tab,
		pane:    t.pane,
		parts:   []refresher{t},
		content: widgets.WithSide(sideWidth, side, t.pane.content),
		wanted:  func(r recipe.Recipe) bool { return r.Labels.OnDiagram() },
	}
}

func (t *labelTab) refresh() {
	t.load()
	t.controls.refresh()
	t.count()
	clusters := t.w.doc.Recipe().Labels.By == recipe.ByClusters
	widgets.SetVisible(t.pane.switcher, clusters)
	if diagram := t.pane.views[0]; !clusters && t.pane.current.Kind != diagram.Kind {
		t.pane.choose(diagram)
	}
}

// load brings the labelling up to date, in the background.
func (t *labelTab) load() {
	now := labelInputs{t.w.doc.Study(), t.w.doc.Facts().Sheet}
	if now == t.loadedFor {
		return
	}
	t.loadedFor = now
	if now.sheet == nil {
		t.loading.Stop()
		t.labelling = nil
		return
	}
	work := func(ctx context.Context) (*labels.Labelling, error) { return labels.Of(ctx, now.study) }
	document.Start(t.w.jobs, &t.loading, "Reading", work, func(l *labels.Labelling, _ error) {
		t.labelling = l // the diagram shows any fault
		t.controls.refresh()
		t.count()
	})
}

// state leaves out the corners, so that dragging one rebuilds nothing.
func (t *labelTab) state(r recipe.Recipe) string {
	l := r.Labels
	state := fmt.Sprintf("%q %q %q %q %q %q", l.By, t.axes(l), l.Method, l.Credit, l.PartNames(), t.columns())
	for _, p := range l.Polygons {
		state += fmt.Sprint(p.Depth)
	}
	return state
}

// axes returns the columns of the diagram.
func (t *labelTab) axes(l recipe.Labels) [2]string {
	if t.labelling != nil {
		return [2]string{t.labelling.X.Name, t.labelling.Y.Name}
	}
	return [2]string{l.X, l.Y}
}

// columns returns those that can be an axis.
func (t *labelTab) columns() (names []string) {
	if sheet := t.w.doc.Facts().Table(); sheet != nil {
		for _, c := range sheet.Columns {
			if c.Type == table.Number {
				names = append(names, c.Name)
			}
		}
	}
	return names
}

func (t *labelTab) editLabels(change func(*recipe.Labels)) {
	t.w.doc.Edit("", func(r *recipe.Recipe) { change(&r.Labels) })
}

func (t *labelTab) buildControls(*panel) []fyne.CanvasObject {
	l := t.w.doc.Recipe().Labels
	ways := map[string]string{"Polygons": recipe.ByPolygons, "Clusters": recipe.ByClusters}
	way, own := "Clusters", t.clusterControls
	if l.By == recipe.ByPolygons {
		way, own = "Polygons", t.polygonControls
	}
	t.tallies = nil
	choice := widgets.Select([]string{"Polygons", "Clusters"}, way, func(way string) { labelBy(t.w, ways[way]) })
	objects := append([]fyne.CanvasObject{widgets.Labelled("Label by", choice)}, own()...)
	if len(l.Polygons) > 0 { // their corners are in the units of these axes
		return objects
	}
	axes := t.axes(l)
	across := widgets.Select(t.columns(), axes[0], func(name string) {
		t.editLabels(func(l *recipe.Labels) { l.X = name })
	})
	up := widgets.Select(t.columns(), axes[1], func(name string) {
		t.editLabels(func(l *recipe.Labels) { l.Y = name })
	})
	return append(objects, widgets.Labelled("Across", across), widgets.Labelled("Up", up))
}

func (t *labelTab) polygonControls() []fyne.CanvasObject {
	l, fault := t.w.doc.Recipe().Labels, widgets.Fault()
	var objects []fyne.CanvasObject
	for _, way := range gather(t.w.domains, extension.labellers) {
		if way.polygons != nil {
			objects = append(objects, way.polygons.build(t.w))
		}
	}
	objects = append(objects, fault)
	for i, name := range l.PartNames() {
		more := widgets.Tool("", theme.MoreVerticalIcon(), func() { t.askPolygon(i) })
		remove := widgets.Tool("", theme.DeleteIcon(), func() {
			t.editLabels(func(l *recipe.Labels) { l.RemovePolygon(i) })
		})
		objects = append(objects, t.partRow(fault, i, name, more, remove))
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

func (t *labelTab) clusterControls() []fyne.CanvasObject {
	l, fault := t.w.doc.Recipe().Labels, widgets.Fault()
	method, count := l.Clustering()
	set := func(method cluster.Method, count int) {
		t.editLabels(func(l *recipe.Labels) { l.SetClustering(method, count) })
	}
	var counts []string
	for n := 2; n <= recipe.MaxClusters; n++ {
		counts = append(counts, strconv.Itoa(n))
	}
	methods := widgets.Select(cluster.Methods, string(method), func(name string) { set(cluster.Method(name), count) })
	number := widgets.Select(counts, strconv.Itoa(count), func(n string) { set(method, 2+slices.Index(counts, n)) })
	objects := []fyne.CanvasObject{widgets.Labelled("Method", methods), widgets.Labelled("Number", number), fault}
	for i, name := range l.PartNames() {
		objects = append(objects, t.partRow(fault, i, name))
	}
	return append(objects, widgets.Note("Give clusters the same name to merge them. "+
		"They are found in the features that are ticked in the Data tab."))
}

// partRow returns the colour, the name and the number of rows of a polygon or a cluster, before any buttons.
func (t *labelTab) partRow(fault *widget.Label, part int, name string, buttons ...fyne.CanvasObject) fyne.CanvasObject {
	swatch := &canvas.Circle{}
	rows := &widget.Label{Alignment: fyne.TextAlignTrailing, SizeName: theme.SizeNameCaptionText}
	t.tallies = append(t.tallies, tally{swatch, rows})
	entry := widgets.Entry(name, func(name string) {
		t.controls.attempt(fmt.Sprint("name ", part), fault, func(r *recipe.Recipe) error {
			r.Labels.Rename(part, name)
			return nil
		})
	})
	left := container.NewCenter(container.NewGridWrap(fyne.NewSquareSize(12), swatch))
	right := append([]fyne.CanvasObject{widgets.FixedWidth(52, container.NewCenter(rows))}, buttons...)
	return container.NewBorder(nil, nil, left, container.NewHBox(right...), entry)
}

// count brings the tallies up to date.
func (t *labelTab) count() {
	known := t.labelling != nil && len(t.labelling.Parts) == len(t.tallies)
	for i, tally := range t.tallies {
		var part labels.Part
		var text string
		if known {
			part = t.labelling.Parts[i]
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
func (t *labelTab) askPolygon(i int) {
	w, polygon := t.w, t.w.doc.Recipe().Labels.Polygons[i]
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
