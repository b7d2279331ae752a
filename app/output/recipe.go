package output

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/safefile"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
)

// Recipe writes a recipe that the commands run to the same numbers. It names
// each data file where that is, and writes a CSV beside itself for a table that only a saved study holds.
func Recipe(ctx context.Context, s *study.Study, path string) error {
	if err := safefile.Spare(path, s.Inputs()...); err != nil {
		return err
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	r := s.Recipe().Edited(func(*recipe.Recipe) {})
	copies := map[stage.Key]string{} // the file of each table that has been written
	for _, name := range r.SourceNames() {
		source := r.Sources()[name]
		if !s.Holds(*source) || source.HasLine() && hasVolume(ctx, s, *source) {
			for _, file := range source.Paths() {
				*file = recipe.PathFrom(path, *file)
			}
			continue
		}
		sheet, err := s.File(ctx, name)
		if err != nil {
			return err
		}
		if copies[sheet.ID] == "" {
			copies[sheet.ID] = freePath(strings.TrimSuffix(path, filepath.Ext(path)) + "-" + name)
			if err := Table(ctx, s, sheet.Table, copies[sheet.ID]); err != nil {
				return err
			}
		}
		*source = exactSource(filepath.Base(copies[sheet.ID]), sheet, *source)
	}
	text, err := r.Text()
	if err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}

// hasVolume reports whether the grid that a source's line is drawn on can still be read.
func hasVolume(ctx context.Context, s *study.Study, source recipe.Source) bool {
	_, err := study.Get(ctx, s, study.VolumeStage(source))
	return err == nil
}

// freePath returns the path of a CSV file that does not exist, numbered if need be.
func freePath(stem string) string {
	path := stem + ".csv"
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d.csv", stem, n)
	}
}

// exactSource returns the source of a copy of a sheet. That holds values as they were read,
// so nothing about it may be guessed or converted again.
func exactSource(file string, sheet *study.Sheet, original recipe.Source) recipe.Source {
	source := recipe.Source{
		File:    file,
		Roles:   map[string]quantity.Quantity{},
		Options: read.Options{KeepFlagged: true, Units: map[string]string{}},
	}
	source.Columns = original.Columns
	source.Filter = original.Filter
	for name, q := range original.Roles {
		if original.HasColumn(name) {
			source.Roles[name] = q
		}
	}
	for j, c := range sheet.Columns {
		source.Roles[c.Name] = sheet.Quantities[j]
		if slices.ContainsFunc(c.Levels, read.IsUsuallyMissing) {
			source.MissingWords = []string{}
		}
		if slices.Contains(quantity.Units(), c.Unit) {
			source.Units[c.Name] = c.Unit
		}
	}
	return source
}
