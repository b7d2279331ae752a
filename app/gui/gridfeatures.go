package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/assets"
	"ecotone/ml/quantity"
)

// gridFeatures lets a table of points take its features from a grid.
type gridFeatures struct{ w *Window }

// control returns the menu, or nil unless the study's file is a table of points that can be read again.
func (c gridFeatures) control() fyne.CanvasObject {
	source, file := c.w.doc.Recipe().Data.Source, c.w.doc.Facts().File
	isPlaced := file != nil && (file.First(quantity.Latitude) != nil || file.First(quantity.Easting) != nil)
	if c.w.doc.Study().Holds(source) || c.w.domains.makeRows() || !isPlaced && source.FeaturesFrom == "" {
		return nil
	}
	return widgets.MenuButton(c.w.Canvas(), "From a grid", theme.ContentAddIcon(), c.items)
}

func (c gridFeatures) items() []*fyne.MenuItem {
	files := c.w.files
	items := []*fyne.MenuItem{
		fyne.NewMenuItem("Features from a NetCDF or GeoTIFF file…", func() {
			files.chooseToOpen("Take features from a grid", c.use)
		}),
		fyne.NewMenuItem("From a folder of layers…", func() {
			files.chooseFolder("Take features from a folder", files.folder(readFolderKey), c.use)
		}),
		fyne.NewMenuItem("From the ocean atlas", func() { c.use(recipe.Builtin + assets.Atlas) }),
	}
	if c.w.doc.Recipe().Data.FeaturesFrom != "" {
		items = append(items, fyne.NewMenuItem("Remove the grid's columns", func() { c.use("") }))
	}
	return items
}

// use reads the table again with a grid's columns, or with none. The features are then the usual ones.
func (c gridFeatures) use(path string) {
	source := c.w.doc.Recipe().Data.Source
	source.FeaturesFrom = path
	put := func(r *recipe.Recipe, source recipe.Source) {
		r.Data.Source = source
		r.Data.Features = nil
	}
	c.w.session.Attach(source, document.Attachment{Key: recipe.DataSource, Put: put, Done: func() {}})
}
