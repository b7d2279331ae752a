package ocean

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

const adjustedSuffix = "_adjusted"

// pairAdjusted finds each parameter that is there both raw and adjusted, by Argo's names.
func pairAdjusted(fields []format.Field) []format.Adjustment {
	index := indexFields(fields)
	var pairs []format.Adjustment
	for i, f := range fields {
		name, isAdjusted := strings.CutSuffix(bareName(f.Name), adjustedSuffix)
		if !isAdjusted || index.find(name) < 0 {
			continue
		}
		pair := format.Adjustment{
			Raw:          index.find(name),
			RawFlag:      index.find(name + "_qc"),
			Adjusted:     i,
			AdjustedFlag: index.find(name + adjustedSuffix + "_qc"),
		}
		for _, mode := range []int{index.find(name + "_data_mode"), index.find("data_mode")} {
			if mode >= 0 {
				pair.Modes = append(pair.Modes, mode)
			}
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

// ChooseAdjusted decides whether the raw or the adjusted column of each parameter is the one to use: the adjusted
// one, unless no row has been adjusted. cells lists the cells of a column that are not missing; whole says that it
// lists them for all rows.
func ChooseAdjusted(c *format.Content, cells func(column int) iter.Seq[string], whole bool) {
	for _, pair := range pairAdjusted(c.Fields) {
		mayFollow := !whole && pair.Decidable()
		if !mayFollow && !anyAdjusted(pair, cells) {
			c.Fields[pair.Adjusted].Holds = quantity.Quantity{Role: quantity.Identifier}
		}
	}
	UseAdjusted(c)
	if len(c.Adjustments) == 0 {
		return
	}
	first := c.Adjustments[0]
	used := fmt.Sprintf("Column %q is used in place of %q", c.Fields[first.Adjusted].Name, c.Fields[first.Raw].Name)
	var others []string
	for _, pair := range c.Adjustments[1:] {
		others = append(others, strconv.Quote(c.Fields[pair.Adjusted].Name))
	}
	if others != nil {
		used += ", and likewise " + strings.Join(others, ", ")
	}
	rest := "Profiles that are not yet adjusted have their raw values there; withdrawn values stay missing."
	if slices.ContainsFunc(c.Adjustments, func(pair format.Adjustment) bool { return !pair.Decidable() }) {
		rest = "Without data_mode, a value that is not yet adjusted cannot be told from a withdrawn one, " +
			"so both are missing."
	}
	c.Notes = append(c.Notes, used+". "+rest)
}

// anyAdjusted reports whether some row has an adjusted value, or has had one withdrawn.
func anyAdjusted(pair format.Adjustment, cells func(column int) iter.Seq[string]) bool {
	for range cells(pair.Adjusted) {
		return true
	}
	has := func(column int, words string) bool {
		for cell := range cells(column) {
			if phrase.OneOf(cell, words) {
				return true
			}
		}
		return false
	}
	for _, mode := range pair.Modes {
		if has(mode, format.AdjustedModes) {
			return true
		}
		if has(mode, "R") { // the parameter's own mode overrules the profile's
			return false
		}
	}
	return pair.AdjustedFlag >= 0 && has(pair.AdjustedFlag, "3|4|3.0|4.0")
}

// UseAdjusted sets the content's adjustments to those whose adjusted column is in use, and retires their raw columns.
func UseAdjusted(c *format.Content) {
	for _, pair := range pairAdjusted(c.Fields) {
		if UsesAdjusted(c.Fields[pair.Adjusted]) {
			c.Fields[pair.Raw].Holds = quantity.Quantity{Role: quantity.Identifier}
			c.Adjustments = append(c.Adjustments, pair)
		}
	}
}

// UsesAdjusted reports whether a field holds adjusted values that are in use. In a folder, one such file decides
// for all.
func UsesAdjusted(f format.Field) bool {
	return f.Holds.Role != quantity.Identifier && strings.HasSuffix(bareName(f.Name), adjustedSuffix)
}
