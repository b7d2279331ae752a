package study

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/evaluate"
	"ecotone/ml/leak"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// How many parts time and space are cut into. Fewer and larger blocks serve where small ones leak at their edges.
const (
	stretches  = 10
	manyBlocks = 15
	fewBlocks  = 6
)

// survey looks for the ways in which rows come in clumps.
type survey struct {
	*Rows
	probe *leak.Probe
	equal evaluate.Groups
	plane func() (Plane, bool)
}

// newSurvey probes the rows' features. Its seed is fixed, so that what is held out does not hang on the recipe's.
func newSurvey(ctx context.Context, rows *Rows) (*survey, error) {
	probe, err := leak.NewProbe(ctx, rows.Data, rows.Data.Schema.OfType(ml.Number), 1)
	plane := sync.OnceValues(rows.Sheet.Plane)
	return &survey{Rows: rows, probe: probe, equal: leak.EqualRows(rows.Data.X), plane: plane}, err
}

// ways lists the groupings to try. Those that a person would expect come first.
func (s *survey) ways(ctx context.Context) ([]leak.Way, error) {
	var ways []leak.Way
	for _, role := range []quantity.Role{quantity.Station, quantity.Year} {
		if c := s.Sheet.First(role); c != nil {
			ways = append(ways, leak.Way{Name: groupsName(c.Name, role), Groups: s.groupsOf(c), Usual: true})
		}
	}
	ways = slices.Concat(ways, s.inTime(), s.inSpace())
	used := s.Data.Schema.Places()
	for j, c := range s.Sheet.Columns {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !used.Has(c.Name) && !slices.Contains(s.Sheet.oldLabels, c.Name) {
			ways = append(ways, s.byColumn(c, s.Sheet.Quantities[j].Role)...)
		}
	}
	features, err := s.clumpingFeatures(ctx, func(int) bool { return true })
	for _, j := range features {
		name := groupsName(s.Data.Schema[j].Name, quantity.None)
		ways = append(ways, leak.Way{Name: name, Groups: groupsOfValues(s.Data.X.Column(j))})
	}
	if err != nil {
		return nil, err
	}
	copies, err := s.probe.NearCopies(ctx)
	ways = append(ways, leak.Way{Name: "sets of near copies", Groups: copies, Fallback: true})
	if _, mapped := s.plane(); mapped { // its rows are in order too, but its blocks are the fairer test
		return ways, err
	}
	if j := s.Sheet.unnamedTime(); j >= 0 {
		time := s.Sheet.Columns[j]
		groups := leak.Stretches(take(time.Values, s.Source), s.Data.Y, stretches)
		ways = append(ways, leak.Way{Name: "stretches of " + time.Name, Groups: groups})
	}
	order := leak.Stretches(leak.RowNumbers(len(s.Source)), s.Data.Y, stretches)
	return append(ways, leak.Way{Name: "runs of rows", Groups: order, Fallback: true}), err
}

// stationNouns are the words for what a column with the role of a station may name.
var stationNouns = []string{"station", "borehole", "well", "site", "core", "cruise", "cast", "profile", "sample"}

// groupsName says what the groups of a column are, as in "wells".
func groupsName(column string, role quantity.Role) string {
	for _, noun := range stationNouns {
		if role == quantity.Station && strings.Contains(strings.ToLower(column), noun) {
			return words.Plural(noun)
		}
	}
	switch role {
	case quantity.Station:
		return "stations"
	case quantity.Year:
		return "years"
	}
	return "groups of " + column
}

// groupsOf groups the rows by a column. Those with no value form one group.
func (r *Rows) groupsOf(c *table.Column) evaluate.Groups {
	if c.Type != table.Text && len(c.Strays) == 0 && c.Spellings == nil {
		return groupsOfValues(take(c.Values, r.Source))
	}
	codes, _ := c.Categories()
	return evaluate.GroupsOf(take(codes, r.Source))
}

func groupsOfValues(values []float64) evaluate.Groups {
	keys := make([]uint64, len(values))
	for i, v := range values {
		keys[i] = math.MaxUint64
		if !math.IsNaN(v) {
			keys[i] = math.Float64bits(v + 0) // adding 0 turns −0 into 0
		}
	}
	return evaluate.GroupsOf(keys)
}

// Times returns each row's date in days, or nil if the sheet has no dates.
func (r *Rows) Times() []float64 {
	dates, err := r.Sheet.Numbers(r.Sheet.First(quantity.Date))
	if err != nil || dates == nil {
		return nil
	}
	return take(dates, r.Source)
}

func (s *survey) inTime() []leak.Way {
	days := s.Times()
	if days == nil {
		return nil
	}
	var ways []leak.Way
	if s.Sheet.First(quantity.Year) == nil {
		years := make([]int, len(days))
		for i, day := range days {
			if !math.IsNaN(day) {
				years[i] = table.Time(day).Year()
			}
		}
		groups := evaluate.GroupsOf(years)
		ways = append(ways, leak.Way{Name: "years", Groups: groups, Usual: groups.Count > 2}) // one cruise may span two
	}
	return append(ways,
		leak.Way{Name: "campaigns", Groups: leak.Patches(days, make([]float64, len(days)))},
		leak.Way{Name: "stretches of time", Groups: leak.Stretches(days, s.Data.Y, stretches)})
}

func (s *survey) inSpace() []leak.Way {
	p, ok := s.plane()
	if !ok || p.Role == quantity.None && s.Data.Schema.Index(s.Sheet.Columns[p.X].Name) >= 0 {
		return nil
	}
	x, y := s.Positions(p)
	limit := math.Inf(1)
	if p.Role == quantity.Longitude || p.Role == quantity.None && spansWorld(x, y) {
		limit = DefaultBlockDegrees
	}
	side := leak.BlockSide(x, y, limit, manyBlocks)
	if side == 0 {
		return nil
	}
	ways := []leak.Way{{Name: s.Sheet.blocksName(p, side), Groups: leak.Blocks(x, y, side), Usual: true}}
	if large := leak.BlockSide(x, y, limit, fewBlocks); large > side {
		blocks := leak.Blocks(x, y, large)
		ways = append(ways, leak.Way{Name: s.Sheet.blocksName(p, large), Groups: blocks, Fallback: true})
	}
	if sites := leak.Patches(x, y); 4*slices.Max(sites.Sizes()) <= len(x) { // not whole continents or oceans
		ways = append(ways, leak.Way{Name: "clusters of places", Groups: sites, Fallback: true})
	}
	return ways
}

func (s *Sheet) blocksName(p Plane, side float64) string {
	switch p.Role {
	case quantity.Longitude:
		return words.Number(side) + "° blocks"
	case quantity.Easting:
		return words.Number(side/1000) + " km blocks"
	}
	return fmt.Sprintf("blocks of %s in %s and %s", words.Number(side), s.Columns[p.X].Name, s.Columns[p.Y].Name)
}

// serial is the end of a name such as W12-003.
var serial = regexp.MustCompile(`[-_ ./:][^-_ ./:]*$|\d+$|[a-z]$`)

// byColumn returns the ways in which a column that is no feature may group the rows: by its values,
// by the stems of its names, or by stretches of its numbers.
func (s *survey) byColumn(c *table.Column, role quantity.Role) []leak.Way {
	if role != quantity.None && role != quantity.Identifier && role != quantity.Date || isAnswer(c.Name) {
		return nil
	}
	if p, ok := s.plane(); ok && (c == s.Sheet.Columns[p.X] || c == s.Sheet.Columns[p.Y]) {
		if strings.EqualFold(c.Name, "x") || strings.EqualFold(c.Name, "y") || spansWorld(s.Positions(p)) {
			return nil
		}
	}
	if c.Type == table.Number && c.Flaw == "" {
		values := take(c.Values, s.Source)
		if !leak.IsWhole(values) && !s.probe.OftenShare(func(row int) float64 { return values[row] }) {
			return s.along(c.Name, values)
		}
		return append(s.along(c.Name, values), leak.Way{Name: groupsName(c.Name, role), Groups: s.groupsOf(c)})
	}
	ways := []leak.Way{{Name: groupsName(c.Name, role), Groups: s.groupsOf(c)}}
	if c.Type == table.Text && 2*len(c.Levels) > s.Sheet.Rows {
		stems := make([]string, len(s.Source))
		for i, row := range s.Source {
			stems[i] = serial.ReplaceAllString(c.Text(row), "")
		}
		ways = append(ways, leak.Way{Name: "groups by the start of " + c.Name, Groups: evaluate.GroupsOf(stems)})
	}
	return ways
}

// along returns stretches of a column, if it is a running number whose rows are out of order.
func (s *survey) along(name string, values []float64) []leak.Way {
	if slices.IsSorted(values) || !leak.IsRunning(slices.Sorted(slices.Values(values))) {
		return nil
	}
	return []leak.Way{{Name: "runs of " + name, Groups: leak.Stretches(values, s.Data.Y, stretches), Fallback: true}}
}

// clumpingFeatures returns those of the wanted features whose values mark clumps, as a well's number does.
// Rows are bound to resemble each other in the feature that groups them, so the others must show it.
func (s *survey) clumpingFeatures(ctx context.Context, wanted func(feature int) bool) ([]int, error) {
	const mostProbes = 6
	var found []int
	x, probes := s.Data.X, 0
	for j, v := range s.Data.Schema {
		if !wanted(j) || s.Sheet.isGrouped(v.Name) {
			continue
		}
		if v.Type == ml.Number && !s.probe.OftenShare(func(row int) float64 { return x.Row(row)[j] }) {
			continue
		}
		groups := groupsOfValues(x.Column(j))
		if !s.probe.Leaks(groups, s.equal) {
			continue
		}
		if v.Type == ml.Category {
			found = append(found, j)
			continue
		}
		if probes == mostProbes {
			continue
		}
		probes++
		others := slices.DeleteFunc(s.Data.Schema.OfType(ml.Number), func(other int) bool { return other == j })
		without, err := leak.NewProbe(ctx, s.Data, others, 1)
		if err != nil {
			return nil, err
		}
		if without.Leaks(groups, s.equal) {
			found = append(found, j)
		}
	}
	return found, nil
}

// glance is how many rows tell whether a column holds whole numbers.
const glance = 200

// HoldsCodes reports whether a column could name classes or groups, being text or whole numbers that often repeat.
func HoldsCodes(c *table.Column) bool {
	if c.Type != table.Number {
		return c.Type == table.Text
	}
	first := c.Values[:min(len(c.Values), glance)]
	return c.Spellings != nil || leak.IsWhole(first) && groupsOfValues(first).Count <= max(len(first)/4, 10)
}

// clumpingCodes returns the names of the features that are codes for clumps of rows, and no measurements.
func (r *Rows) clumpingCodes(ctx context.Context) ([]string, error) {
	const mostCodes = 500
	isCodes := make([]bool, r.Data.X.Cols)
	some := r.Data.X.Slice(0, min(r.Data.X.Rows, glance))
	for j := range isCodes {
		if leak.IsWhole(some.Column(j)) && !r.Sheet.isGrouped(r.Data.Schema[j].Name) {
			count := groupsOfValues(r.Data.X.Column(j)).Count
			isCodes[j] = count > 2 && count <= min(mostCodes, r.Data.X.Rows/2)
		}
	}
	if !slices.Contains(isCodes, true) {
		return nil, nil
	}
	s, err := newSurvey(ctx, r)
	if err != nil {
		return nil, err
	}
	features, err := s.clumpingFeatures(ctx, func(j int) bool { return isCodes[j] })
	return take(r.Data.Schema.Names(), features), err
}

// isGrouped reports whether a column is a month, or the like, of a group that holds a known quantity.
func (s *Sheet) isGrouped(column string) bool {
	has := func(g Group) bool { return g.Holds != "" && slices.Contains(g.Columns, column) }
	return slices.ContainsFunc(s.Groups, has)
}
