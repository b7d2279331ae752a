package study

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ecotone/app/safefile"
	"ecotone/app/study/recipe"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// WriteRecipe writes a recipe that the commands run to the same numbers. It names
// each data file where that is, and writes a CSV beside itself for a table that only a saved study holds.
func (s *Study) WriteRecipe(ctx context.Context, path string) error {
	if err := safefile.Spare(path, s.Inputs()...); err != nil {
		return err
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	r, copies := s.recipe.Edited(func(*recipe.Recipe) {}), map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(r.Sources())) {
		source := r.Sources()[key]
		if s.Holds(*source) {
			if err := s.writeBeside(ctx, path, key, source, copies); err != nil {
				return err
			}
		} else if relative, err := filepath.Rel(filepath.Dir(path), source.File); err == nil { // a built-in file has no such path
			source.File = filepath.ToSlash(relative)
		}
	}
	text, err := r.Text()
	if err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { _, err := w.Write(text); return err })
}

// writeBeside writes a source's table as CSV, under a name that is free, and points the source at it.
func (s *Study) writeBeside(ctx context.Context, recipePath, key string, source *recipe.Source, copies map[string]string) error {
	sheet, err := s.SourceSheet(ctx, key)
	if err != nil {
		return err
	}
	if copies[tableKey(*source)] == "" {
		stem := strings.TrimSuffix(recipePath, filepath.Ext(recipePath)) + "-" + key
		path := stem + ".csv"
		for n := 2; ; n++ {
			if _, err := os.Lstat(path); err != nil {
				break
			}
			path = fmt.Sprintf("%s-%d.csv", stem, n)
		}
		if err := safefile.Write(path, func(w io.Writer) error { return table.WriteCSV(ctx, w, sheet.Table) }); err != nil {
			return err
		}
		copies[tableKey(*source)] = filepath.Base(path)
	}
	// The copy holds values as they were read, so nothing about it may be guessed or converted again.
	*source = recipe.Source{File: copies[tableKey(*source)], Roles: map[string]quantity.Quantity{}, Options: read.Options{KeepFlagged: true, Units: map[string]string{}}}
	for j, c := range sheet.Columns {
		source.Roles[c.Name] = sheet.Quantities[j]
		if slices.Contains(quantity.Units(), c.Unit) {
			source.Units[c.Name] = c.Unit
		}
	}
	return nil
}
