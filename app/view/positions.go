package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"ecotone/app/study"
	"ecotone/assets"
	"ecotone/ml/earth"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

// placed is the training rows with their positions.
type placed struct {
	rows *study.Rows
	// If projected is set, each place holds a northing and an easting in place of degrees.
	places    []earth.Place
	projected bool
}

// placedRows takes the latitudes and longitudes, or else the projected coordinates.
func placedRows(ctx context.Context, s *study.Study) (p placed, err error) {
	if p.rows, err = s.Rows(ctx); err != nil {
		return p, err
	}
	p.places, err = p.rows.Places()
	if !errors.Is(err, study.LacksPlaces) {
		return p, err
	}
	eastings, eastErr := inRows(p.rows, p.rows.Sheet.First(quantity.Easting))
	northings, northErr := inRows(p.rows, p.rows.Sheet.First(quantity.Northing))
	if eastings == nil || northings == nil {
		return p, cmp.Or(eastErr, northErr, err)
	}
	p.projected = true
	for i, easting := range eastings {
		p.places = append(p.places, earth.Place{Latitude: northings[i], Longitude: easting})
	}
	return p, nil
}

// inRows returns a column's numbers in the training rows, or nil for no column.
func inRows(rows *study.Rows, c *table.Column) ([]float64, error) {
	values, err := rows.Sheet.Numbers(c)
	if values == nil || err != nil {
		return nil, err
	}
	return mapped(rows.Source, func(row int) float64 { return values[row] }), nil
}

// world returns the map of all the places.
func (p placed) world(equalArea bool) *plots.World {
	if !p.projected {
		return plots.NewWorld(p.places, assets.Coastline(), equalArea)
	}
	eastings := mapped(p.places, func(at earth.Place) float64 { return at.Longitude })
	northings := mapped(p.places, func(at earth.Place) float64 { return at.Latitude })
	return plots.NewProjected(eastings, northings, "Easting (m)", "Northing (m)")
}

// position writes where a row lies.
func (p placed) position(row int) string {
	at := p.places[row]
	if p.projected {
		return fmt.Sprintf("%.0f m E, %.0f m N", at.Longitude, at.Latitude)
	}
	degrees := plotter.Range{Max: 10}
	north, east := plots.Axis{Range: degrees, Degrees: plots.North}, plots.Axis{Range: degrees, Degrees: plots.East}
	return north.Format(at.Latitude) + " " + east.Format(at.Longitude)
}

// mapped returns what a function gives for each item.
func mapped[T, U any](items []T, of func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = of(item)
	}
	return results
}
