package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"ecotone/app/view"
)

// marshal is json.Marshal, but leaves <, > and & as they are.
func marshal(v any) ([]byte, error) {
	var text bytes.Buffer
	err := printJSON(&text, v)
	return bytes.TrimSpace(text.Bytes()), err
}

func printJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// printListing prints aligned columns. Control characters in the data never reach the terminal.
func printListing(w io.Writer, l view.Listing) error {
	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	var long []string // rows that end in a message, which would stretch its column
	rows := [][]string{l.Header}
	for i := range l.Len() {
		rows = append(rows, l.Row(i))
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = strings.Map(func(r rune) rune {
				if unicode.IsControl(r) {
					return ' '
				}
				return r
			}, cell)
		}
		if len(row) < len(l.Header) {
			long = append(long, strings.Join(cells, "  "))
		} else {
			fmt.Fprintln(aligned, strings.TrimRight(strings.Join(cells, "\t"), " "))
		}
	}
	for _, line := range long {
		fmt.Fprintln(aligned, line)
	}
	return aligned.Flush()
}
