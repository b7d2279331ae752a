package read

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ecotone/ml/table"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless the command line names another seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// failer is what *testing.T and *rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func tryRead(text string, o Options) (*table.Table, error) {
	return From(context.Background(), "t.csv", strings.NewReader(text), o)
}

func mustRead(t failer, text string, o Options) *table.Table {
	t.Helper()
	tab, err := tryRead(text, o)
	if err == nil {
		err = tab.Validate()
	}
	if err != nil {
		t.Fatalf("reading %.200q: %v", text, err)
	}
	return tab
}

// show spells a table as "name:type=cell|cell", a column to a line.
func show(t *table.Table) string {
	var lines []string
	for _, c := range t.Columns {
		lines = append(lines, fmt.Sprintf("%s:%s=%s", c.Name, c.Type, cellsOf(c, t.Rows)))
	}
	return strings.Join(lines, "\n")
}

func cellsOf(c *table.Column, rows int) string {
	cells := make([]string, rows)
	for row := range cells {
		cells[row] = c.Text(row)
	}
	return strings.Join(cells, "|")
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func wantNote(t *testing.T, tab *table.Table, part string) {
	t.Helper()
	if notes := strings.Join(tab.Notes, "\n"); !strings.Contains(notes, part) {
		t.Errorf("got notes %q, want one with %q", notes, part)
	}
}

func gzipped(t testing.TB, text string) string {
	t.Helper()
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if _, err := w.Write([]byte(text)); err != nil || w.Close() != nil {
		t.Fatal("cannot compress")
	}
	return packed.String()
}

func tempFile(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "t.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// lines returns a header and n rows, each made from its number.
func lines(header string, n int, row func(i int) string) string {
	var b strings.Builder
	b.WriteString(header + "\n")
	for i := range n {
		b.WriteString(row(i) + "\n")
	}
	return b.String()
}

// readExpected decodes what the sample files in a folder should give, or skips the test if they are absent.
func readExpected(t *testing.T, dir string, expected any) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	if err != nil {
		t.Skip("the shared data are absent")
	}
	if err := json.Unmarshal(data, expected); err != nil {
		t.Fatal(err)
	}
}
