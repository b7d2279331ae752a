// Package output writes what a study has worked out as CSV files and recipes.
package output

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"ecotone/app/archive"
	"ecotone/app/safefile"
	"ecotone/app/study"
	"ecotone/ml/table"
)

// CheckCSV refuses a name for a CSV file that promises another format.
func CheckCSV(path string) error {
	others := []string{
		archive.Extension, ".toml",
		".tsv", ".gz", ".zip", ".xlsx", ".xls", ".json", ".nc", ".parquet",
		".png", ".svg", ".pdf",
	}
	if slices.Contains(others, strings.ToLower(filepath.Ext(path))) {
		return fmt.Errorf("%s would hold CSV, so its name should end in .csv", filepath.Base(path))
	}
	return nil
}

// Table writes a table to a CSV file, unless that is one of the study's inputs.
func Table(ctx context.Context, s *study.Study, t *table.Table, path string) error {
	if err := cmp.Or(CheckCSV(path), safefile.Spare(path, s.Inputs()...)); err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return table.WriteCSV(ctx, w, t) })
}

// Transformed writes the label and the features after the steps to a CSV file.
func Transformed(ctx context.Context, s *study.Study, path string) error {
	prepared, err := s.Prepared(ctx)
	if err != nil {
		return err
	}
	rows, err := s.Rows(ctx)
	if err != nil {
		return err
	}
	x := prepared.Output.X.Slice(0, len(rows.Source)) // rows that a step has added are for training only
	var features []*table.Column
	for j, v := range prepared.Output.Schema {
		features = append(features, &table.Column{Name: v.Name, Type: table.Number, Values: x.Column(j)})
	}
	label := []*table.Column{{Name: rows.Label, Type: table.Text, Codes: rows.Data.Y, Levels: rows.ClassNames()}}
	t := &table.Table{Rows: x.Rows, Columns: slices.Concat(label, features)}
	if rows.Context != nil {
		t.Columns = slices.Concat(rows.Context, features, label)
	}
	return Table(ctx, s, t, path)
}
