// Package ocean is the domain of seawater: its conversions and isopycnals, sections, published water masses and mixing.
package ocean

import (
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml"
	"ecotone/ml/quantity"
)

// Tab is where sections are shown.
const Tab view.Tab = "Transect"

// SectionSource is the name of the section among a recipe's sources.
const SectionSource = "transect"

// LacksSection is the error of a study that has no section.
const LacksSection study.Lack = "the study has no section; open one, or name its file under [transect]"

// Domain is what the ocean adds to a study.
var Domain = view.Domain{
	Domain: study.Domain{
		Name:        "ocean",
		Tables:      []recipe.AnyTable{Transect, Mixing},
		Derive:      derive,
		Derived:     derived(),
		Profiles:    []study.Profile{stratification},
		Automatic:   potentialTemperature,
		Amend:       stateFeatures,
		FromFormat1: keepMeans,
		Features:    salinityAndTemperature,
	},
	Figures:    []*view.Kind{transect, shares, paint, mixingFigure, mixingPolygon, fractions, sourcesTable, trackMap},
	Before:     view.MapTab,
	Backdrop:   chooseSeawaterLines,
	Companions: []view.Companion{{Source: SectionSource, Row: "sample", Whole: "the section"}},
	Describe:   describe,
	Notes:      sectionNotes,
}

// temperatureIn returns the column of the best temperature for telling water masses apart, or -1.
func temperatureIn(schema ml.Schema) int {
	return schema.Preferred(quantity.Temperature, quantity.Potential, quantity.Conservative, quantity.InSitu)
}

// salinityIn returns the column of the salinity, or -1.
func salinityIn(schema ml.Schema) int {
	return schema.Preferred(quantity.Salinity, quantity.Practical, quantity.Absolute, quantity.Reference)
}

func salinityAndTemperature(schema ml.Schema) []int {
	s, t := salinityIn(schema), temperatureIn(schema)
	if s < 0 || t < 0 {
		return nil
	}
	return []int{s, t}
}

// IsSeawater reports whether a sheet has a salinity and a temperature.
func IsSeawater(sheet *study.Sheet) bool { return salinityAndTemperature(sheet.Schema()) != nil }

// IsSection reports whether a sheet has the positions and depths of a section.
func IsSection(sheet *study.Sheet) bool {
	placed := sheet.First(quantity.Latitude) != nil || sheet.First(quantity.Longitude) != nil
	return placed && sheet.First(quantity.Depth) != nil
}
