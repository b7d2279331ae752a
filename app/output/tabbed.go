package output

import (
	"bytes"
	"context"
	"encoding/csv"
	"strings"

	"ecotone/ml/table"
)

// Tabbed returns a table as spreadsheets paste it: the cells of its CSV file, with tabs between them.
func Tabbed(ctx context.Context, t *table.Table) (string, error) {
	var file bytes.Buffer
	if err := table.WriteCSV(ctx, &file, t); err != nil {
		return "", err
	}
	rows, err := csv.NewReader(&file).ReadAll()
	if err != nil {
		return "", err
	}
	var text strings.Builder
	tabbed := csv.NewWriter(&text)
	tabbed.Comma = '\t'
	err = tabbed.WriteAll(rows)
	return text.String(), err
}
