package gui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/ml"
	"ecotone/ml/names"
)

// entryRef finds one step or model in a recipe.
type entryRef func(*recipe.Recipe) *recipe.Entry

// paramRows returns a control for each declared parameter of an entry, each with its help if the panel shows that.
func (p *panel) paramRows(decl *ml.Declaration, ref entryRef) []fyne.CanvasObject {
	r := p.w.doc.Recipe()
	entry := ref(&r)
	var rows []fyne.CanvasObject
	for _, param := range decl.Params {
		fault := widgets.Fault()
		set := func(text string) {
			change := func(r *recipe.Recipe) error { return ref(r).SetText(param, text) }
			p.attempt(entry.Kind+entry.Name+param.Name, fault, change)
		}
		control := paramControl(param, entry.Params[param.Name], set)
		rows = append(rows, widgets.Labelled(param.Label(), control), fault)
		if p.helps {
			rows = append(rows, widgets.Note(param.Help))
		}
	}
	return rows
}

func paramControl(param ml.Param, value any, set func(text string)) fyne.CanvasObject {
	text := recipe.FormatValue(value)
	if param.Type == ml.Choice || param.Type == ml.Bool {
		return wordControl(param, cmp.Or(text, param.DefaultText()), set)
	}
	entry := widgets.Entry(text, set)
	if entry.PlaceHolder = param.DefaultText(); param.Type != ml.Int {
		return entry
	}
	step := func(by int) func() {
		return func() {
			n, err := strconv.Atoi(cmp.Or(entry.Text, param.DefaultText()))
			if err != nil { // a list, or no number at all
				n = int(param.Min) - by
			}
			entry.SetText(strconv.Itoa(min(max(n+by, int(param.Min)), int(param.Max))))
		}
	}
	buttons := container.New(layout.NewCustomPaddedHBoxLayout(0),
		widgets.Tool("", theme.ContentRemoveIcon(), step(-1)), widgets.Tool("", theme.ContentAddIcon(), step(1)))
	return container.NewBorder(nil, nil, nil, buttons, entry)
}

// wordControl returns the list of a parameter's words, which ends in the choice to search them all.
func wordControl(param ml.Param, text string, set func(text string)) fyne.CanvasObject {
	t := widgets.Titles{Names: slices.Clone(param.Words), Titles: names.Of(param.Words, param.WordTitle)}
	if param.Type == ml.Bool {
		t = widgets.Titles{Names: []string{"false", "true"}, Titles: []string{"no", "yes"}}
	}
	t.Names = append(t.Names, strings.Join(t.Names, ", "))
	t.Titles = append(t.Titles, "try each")
	if !slices.Contains(t.Names, text) {
		t.Names = append(t.Names, text)
		t.Titles = append(t.Titles, text)
	}
	return widgets.Select(t.Titles, t.Of(text), func(title string) { set(t.Name(title)) })
}
