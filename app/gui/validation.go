package gui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/ml/quantity"
)

// The ways to hold rows out, as the panel names them.
const (
	safestWay   = "the safest way"
	groupsWay   = "whole groups"
	blocksWay   = "whole blocks"
	pastWay     = "later years"
	givenWay    = "the file's own folds"
	shuffledWay = "shuffled rows"
)

func wayOf(v recipe.Validation) string {
	switch {
	case v.PastOnly:
		return pastWay
	case v.Group != "":
		return groupsWay
	case v.BlockDegrees != 0, v.BlockKm != 0:
		return blocksWay
	case v.FoldColumn != "":
		return givenWay
	case v.Shuffle:
		return shuffledWay
	}
	return safestWay
}

func validationPanel(w *Window) *panel {
	columns := func() []string {
		if w.doc.Facts().Sheet == nil {
			return nil
		}
		return w.doc.Facts().Sheet.Names()
	}
	return newPanel(w, func(r recipe.Recipe) string {
		return fmt.Sprint(stage.KeyOf(r.Validation), columns())
	}, func(p *panel) []fyne.CanvasObject {
		v := w.doc.Recipe().Validation
		ways := []string{safestWay, groupsWay, blocksWay, pastWay, givenWay, shuffledWay}
		way := widgets.Select(ways, wayOf(v), func(way string) { setWay(w, way) })
		objects := []fyne.CanvasObject{widgets.Heading("Validation"), widgets.Labelled("Hold out", way)}
		if heldOut := w.domains.madeRows(); heldOut != "" {
			objects[1] = widgets.Labelled("Hold out", madeRowsWay(w, heldOut, v))
			v.Group = ""
		}
		column := func(chosen string, field func(*recipe.Validation) *string) fyne.CanvasObject {
			return widgets.Labelled("Column", widgets.Select(columns(), chosen, func(name string) {
				p.tweak("", func(r *recipe.Recipe) { *field(&r.Validation) = name })
			}))
		}
		switch wayOf(v) {
		case groupsWay:
			objects = append(objects, column(v.Group, func(v *recipe.Validation) *string { return &v.Group }))
		case givenWay:
			objects = append(objects, column(v.FoldColumn, func(v *recipe.Validation) *string { return &v.FoldColumn }))
		case blocksWay:
			objects = append(objects, p.blockSide(v)...)
		}
		if wayOf(v) != shuffledWay {
			objects = append(objects, widgets.Check("Show the shuffled score beside it", v.AlsoShuffled, func(on bool) {
				p.tweak("", func(r *recipe.Recipe) { r.Validation.AlsoShuffled = on })
				if on {
					w.doc.RunUnlessLong()
				}
			}))
		}
		if wayOf(v) != givenWay && wayOf(v) != pastWay {
			setFolds := func(v *recipe.Validation, n float64) { v.Folds = int(n) }
			folds := float64(cmp.Or(v.Folds, recipe.DefaultFolds))
			objects = append(objects, p.numberRow("Folds", folds, true, setFolds)...)
		}
		setSeed := func(v *recipe.Validation, n float64) { v.Seed = new(int64(n)) }
		return append(objects, p.numberRow("Seed", float64(int64(v.RandomSeed())), true, setSeed)...)
	})
}

// madeRowsWay is the choice of what to hold out of rows that a domain makes: its own groups, or later years.
func madeRowsWay(w *Window, own string, v recipe.Validation) fyne.CanvasObject {
	chosen := own
	if v.PastOnly {
		chosen = pastWay
	}
	return widgets.Select([]string{own, pastWay}, chosen, func(way string) { setWay(w, way) })
}

func (p *panel) blockSide(v recipe.Validation) []fyne.CanvasObject {
	if v.BlockKm != 0 {
		return p.numberRow("Kilometres", v.BlockKm, false, func(v *recipe.Validation, n float64) { v.BlockKm = n })
	}
	return p.numberRow("Degrees", v.BlockDegrees, false, func(v *recipe.Validation, n float64) { v.BlockDegrees = n })
}

func (p *panel) numberRow(label string, value float64, whole bool, set func(*recipe.Validation, float64)) []fyne.CanvasObject {
	fault := widgets.Fault()
	return []fyne.CanvasObject{widgets.Labelled(label, widgets.Entry(strconv.FormatFloat(value, 'f', -1, 64), func(text string) {
		p.attempt(label, fault, func(r *recipe.Recipe) error {
			n, err := parseNumber(text)
			switch {
			case err != nil:
				return errors.New("type a number")
			case n == 0 && label != "Seed":
				return errors.New("type a number above 0")
			case whole && n != float64(int64(n)):
				return errors.New("type a whole number")
			}
			set(&r.Validation, n)
			return nil
		})
	})), fault}
}

func setWay(w *Window, way string) {
	sheet := w.doc.Facts().Sheet
	if sheet == nil {
		return
	}
	namesFolds := func(name string) bool { return strings.Contains(strings.ToLower(name), "fold") }
	likely := sheet.Columns[max(0, slices.IndexFunc(sheet.Names(), namesFolds))]
	w.doc.Edit("", func(r *recipe.Recipe) {
		v := r.Validation.WithNoWay()
		switch way {
		case shuffledWay:
			v.Shuffle = true
			v.AlsoShuffled = false
		case groupsWay:
			v.Group = cmp.Or(sheet.First(quantity.Station), sheet.First(quantity.Year), sheet.First(quantity.Identifier), likely).Name
		case blocksWay:
			if sheet.First(quantity.Latitude) == nil && sheet.First(quantity.Easting) != nil {
				v.BlockKm = 1
			} else {
				v.BlockDegrees = study.DefaultBlockDegrees
			}
		case pastWay:
			v.PastOnly = true
			v.Folds = 0
		case givenWay:
			v.FoldColumn = likely.Name
		}
		r.Validation = v
	})
}
