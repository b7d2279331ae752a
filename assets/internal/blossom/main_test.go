package main

import (
	"bytes"
	"testing"

	"ecotone/assets"
	"ecotone/ml/mltest"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

func TestTheEmbeddedFilesAreGeneratedAndPlausible(t *testing.T) {
	stored := mltest.Must(assets.Example{Name: "blossom"}.Contents())
	for name, content := range generate() {
		got := mltest.Must(read.From(t.Context(), name, bytes.NewReader(stored[name]), read.Options{}))
		want := mltest.Must(read.From(t.Context(), "fresh.csv", bytes.NewReader(content), read.Options{}))
		for j, c := range want.Columns {
			mltest.Near(t, 1, got.Columns[j].Values, c.Values...) // processors round differently
		}
		if name != bloomFile {
			continue
		}
		for _, date := range got.Columns[1].Values {
			if day := table.Time(date).YearDay(); day < 75 || day > 115 || got.Rows != 60 {
				t.Errorf("one of %d blooms is on day %d", got.Rows, day)
			}
		}
	}
}
