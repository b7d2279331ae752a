package ocean

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/earth"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Casts is the casts of a sheet. Each has its place and the rows of its downcast, from the top down.
type Casts struct {
	ocean.Survey
	Samples ocean.Samples // by row of the sheet
	Sheet   *study.Sheet
	Notes   []string // on what was left out or mended

	cruises, stations []string // by code
}

// The names of the columns that tell cruises apart, and the casts of one station.
var (
	cruiseColumn = regexp.MustCompile(`(?i)^(g2)?(cruise|expocode|campaign|expedition)[ _.]?(id|name|no|number|code)?$`)
	castColumn   = regexp.MustCompile(`(?i)^(g2)?cast[ _.]?(id|no|number)?$`)
)

// CastsOf returns the casts of a study's own table, which has positions and depths.
func CastsOf(ctx context.Context, s *study.Study) (*Casts, error) {
	return study.Get(ctx, s, stage.Byproduct(castsSpec{Sheet: s.UnlabelledStage()}))
}

// gatherCasts finds the casts of a sheet that has positions and depths.
func gatherCasts(ctx context.Context, sheet *study.Sheet) (*Casts, error) {
	samples, err := positionsOf(ctx, sheet)
	if err != nil {
		return nil, err
	}
	c := &Casts{Sheet: sheet}
	samples.Station, c.stations = categories(sheet.First(quantity.Station))
	samples.Cruise, c.cruises = categories(CruiseColumn(sheet))
	samples.Cast, _ = categories(columnLike(sheet, castColumn))
	if date := sheet.First(quantity.Date); date != nil && date.Type == table.Date {
		samples.Time = date.Values
	}
	c.Samples = samples
	c.Survey = ocean.Gather(samples)
	c.Notes = c.notes()
	return c, nil
}

// castsSpec is gatherCasts as a stage.
type castsSpec struct{ Sheet stage.Stage[*study.Sheet] }

func (s castsSpec) Compute(ctx context.Context, c *stage.Cache) (*Casts, error) {
	sheet, err := s.Sheet.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	return gatherCasts(ctx, sheet)
}

// positionsOf returns where each row of a sheet was sampled.
func positionsOf(ctx context.Context, sheet *study.Sheet) (samples ocean.Samples, err error) {
	if sheet.First(quantity.Depth) == nil {
		return samples, sheet.Faultf("a section needs a depth or a pressure, and no column has either role")
	}
	var errs [4]error
	samples.Latitude, errs[0] = sheet.Numbers(sheet.First(quantity.Latitude))
	samples.Longitude, errs[1] = sheet.Numbers(sheet.First(quantity.Longitude))
	samples.Depth, _, errs[2] = sheet.Quantity(ctx, quantity.Quantity{Role: quantity.Depth})
	if bottom := sheet.First(quantity.BottomDepth); bottom != nil && !bottom.IsEmpty() {
		samples.Bottom, _, errs[3] = sheet.Quantity(ctx, quantity.Quantity{Role: quantity.BottomDepth})
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return samples, err
	}
	if samples.Latitude == nil && samples.Longitude == nil {
		return samples, sheet.Faultf("a section needs a latitude or a longitude, and no column has either role")
	}
	return samples, nil
}

// CruiseColumn returns the column that tells cruises apart, or nil.
func CruiseColumn(sheet *study.Sheet) *table.Column { return columnLike(sheet, cruiseColumn) }

func columnLike(sheet *study.Sheet, name *regexp.Regexp) *table.Column {
	if j := slices.IndexFunc(sheet.Names(), name.MatchString); j >= 0 {
		return sheet.Columns[j]
	}
	return nil
}

func categories(c *table.Column) (codes []int32, levels []string) {
	if c == nil {
		return nil, nil
	}
	return c.Categories()
}

// Name returns what a cast's station is called, or else its position.
func (c *Casts) Name(cast ocean.Cast) string {
	if cast.Station >= 0 {
		return c.stations[cast.Station]
	}
	var parts []string
	if c.Samples.Latitude != nil {
		parts = append(parts, latitudeText(cast.Latitude, 2))
	}
	if c.Samples.Longitude != nil {
		parts = append(parts, longitudeText(cast.Longitude, 2))
	}
	return strings.Join(parts, " ")
}

// nameAt names a row by its station, or else by its number.
func (c *Casts) nameAt(row int) string {
	if c.Samples.Station != nil && c.Samples.Station[row] >= 0 {
		return "station " + c.stations[c.Samples.Station[row]]
	}
	return fmt.Sprintf("row %d", c.Sheet.FileRow(row)+1)
}

func (c *Casts) notes() (notes []string) {
	if len(c.Unplaced) > 0 {
		notes = append(notes, "Left out, with no position: "+someOf(names.Of(c.Unplaced, c.nameAt))+".")
	}
	if len(c.Astray) > 0 {
		notes = append(notes, "Left out, alone at a stray position: "+someOf(names.Of(c.Astray, c.nameAt))+".")
	}
	if len(c.Mended) > 0 {
		notes = append(notes, fmt.Sprintf("The stray position of %s is replaced by that of its cast, at %s.",
			words.Count(len(c.Mended), "row"), someOf(names.Of(c.Mended, c.nameAt))))
	}
	if c.Scans > 0 {
		notes = append(notes, fmt.Sprintf("Only downcasts are used, without %s from the deck, the soak or the way up.",
			words.Count(c.Scans, "scan")))
	}
	return notes
}

// someOf lists the first few of some things, and counts the rest.
func someOf(items []string) string {
	const most = 8
	if len(items) > most+1 {
		items = append(items[:most:most], words.Count(len(items)-most, "other"))
	}
	return words.List(items)
}

func latitudeText(degrees float64, decimals int) string {
	return degreesText(degrees, decimals, "N", "S")
}

func longitudeText(degrees float64, decimals int) string {
	return degreesText(earth.WrapLongitude(degrees), decimals, "E", "W")
}

func degreesText(degrees float64, decimals int, positive, negative string) string {
	unit, side := math.Pow10(decimals), positive
	if degrees < 0 {
		side = negative
	}
	return strconv.FormatFloat(math.Round(math.Abs(degrees)*unit)/unit, 'f', -1, 64) + "°" + side
}
