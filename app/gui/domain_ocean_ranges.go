package gui

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ecotone/app/document"
	"ecotone/app/domain/ocean"
	"ecotone/app/gui/widgets"
	"ecotone/app/words"
	earth "ecotone/ml/earth/ocean"
)

// askRanges lets a person tick the published water masses that apply.
func (d oceanDomain) askRanges() {
	w, s := d.w, d.w.doc.Study()
	work := func(ctx context.Context) (*ocean.Ranges, error) { return ocean.RangesOf(ctx, s) }
	document.Start(w.jobs, &w.session.Opening, "Reading", work, func(ranges *ocean.Ranges, err error) {
		w.showError(err)
		if err == nil && s == w.doc.Study() {
			d.showRanges(ranges)
		}
	})
}

func (d oceanDomain) showRanges(ranges *ocean.Ranges) {
	var ticked []string
	list := container.NewVBox()
	fill := func(name string) {
		ticked = ranges.Ticked(name, d.w.doc.Recipe().Labels)
		var checks []fyne.CanvasObject
		for _, box := range ranges.ByOcean[name] {
			label := fmt.Sprintf("%s, %s (%s)", box.Name, box.LongName, words.Count(box.Samples, "sample"))
			checks = append(checks, widgets.Check(label, slices.Contains(ticked, box.Name), func(on bool) {
				ticked = slices.DeleteFunc(ticked, func(other string) bool { return other == box.Name })
				if on {
					ticked = append(ticked, box.Name)
				}
			}))
		}
		widgets.SetContent(list, checks...)
	}
	fill(ranges.Basin)
	choice := widgets.Select(earth.Oceans, ranges.Basin, fill)
	scroll := container.NewVScroll(list)
	scroll.SetMinSize(fyne.NewSize(0, 340))
	note := widgets.Note("The ticks start from the water masses that are found where the samples lie. Each becomes " +
		"a box that you can edit, within its own layer of depth. After " + earth.WaterTypesCredit + ".")
	content := container.NewVBox(widgets.Labelled("Ocean", choice), scroll, note)
	d.w.dialogs.Form("Label by published ranges", "Label", content, func() (func(), error) {
		edit, err := ranges.Label(choice.Selected, ticked)
		return func() { relabel(d.w, edit) }, err
	})
}
