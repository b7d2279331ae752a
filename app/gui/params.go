package gui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/ml"
)

// entryRef finds one step or model in a recipe.
type entryRef func(*recipe.Recipe) *recipe.Entry

// paramRows returns a control for each declared parameter of an entry, each with its line of help if asked.
func (p *panel) paramRows(decl *ml.Declaration, ref entryRef, help bool) []fyne.CanvasObject {
	r := p.w.doc.Recipe()
	entry := ref(&r)
	var rows []fyne.CanvasObject
	for _, param := range decl.Params {
		fault := widgets.Fault()
		set := func(text string) {
			p.attempt(entry.Kind+entry.Name+param.Name, fault, func(r *recipe.Recipe) error { return ref(r).SetText(param, text) })
		}
		rows = append(rows, widgets.Labelled(param.Label(), paramControl(param, entry.Params[param.Name], set)), fault)
		if help {
			rows = append(rows, widgets.Note(param.Help))
		}
	}
	return rows
}

func paramControl(param ml.Param, value any, set func(text string)) fyne.CanvasObject {
	text := recipe.FormatValue(value)
	if param.Type == ml.Choice || param.Type == ml.Bool {
		choices := slices.Clone(param.Words)
		if param.Type == ml.Bool {
			choices = []string{"false", "true"}
		}
		choices = append(choices, strings.Join(choices, ", ")) // a list is searched
		if text = cmp.Or(text, param.DefaultText()); !slices.Contains(choices, text) {
			choices = append(choices, text)
		}
		return widgets.Select(choices, text, set)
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
	buttons := container.NewHBox(widget.NewButtonWithIcon("", theme.ContentRemoveIcon(), step(-1)), widget.NewButtonWithIcon("", theme.ContentAddIcon(), step(1)))
	return container.NewBorder(nil, nil, nil, buttons, entry)
}
