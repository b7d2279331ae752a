package study

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Listing is a small table of text, which the window and the commands both show.
type Listing struct {
	Header []string
	Rows   [][]string // a short row ends in a message, which runs on over the missing cells
}

// Cell returns a cell, which is empty past the end of a short row.
func (l Listing) Cell(row, column int) string {
	if column < len(l.Rows[row]) {
		return l.Rows[row][column]
	}
	return ""
}

// Failed starts the message in the row of a candidate that has no scores.
const Failed = "failed: "

// Count writes a number of things, as in "1 row" and "11,245 rows".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return message.NewPrinter(language.English).Sprintf("%d %s", n, noun)
}

// Number writes a value to six significant digits, and nothing for NaN.
func Number(v float64) string {
	if math.IsNaN(v) {
		return ""
	}
	if size := math.Abs(v); size >= 1e6 && size < 1e12 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'g', 6, 64)
}

// drop removes a column.
func (l *Listing) drop(name string) {
	j := slices.Index(l.Header, name)
	l.Header = slices.Delete(l.Header, j, j+1)
	for i, row := range l.Rows {
		if j < len(row) {
			l.Rows[i] = slices.Delete(row, j, j+1)
		}
	}
}

func score(v float64) string { return strconv.FormatFloat(v, 'f', 4, 64) }

// Listing returns the scores, best first as in Order, and then the baselines.
func (b *Leaderboard) Listing() Listing {
	l := Listing{Header: []string{"Model", "Accuracy", "Folds", "Adj. Rand", "Precision", "Recall", "F1"}}
	both := b.Standings[0].Shuffled != nil
	if both {
		l.Header = slices.Insert(l.Header, 2, "If shuffled")
	}
	var reportOn []string
	if events := b.Rows.Sheet.Events; events != nil {
		reportOn, l.Header = events.Options.ReportOn, append(l.Header, "±1 day")
	}
	for _, day := range reportOn {
		l.Header = append(l.Header, "MAE "+day)
	}
	add := func(name string, s Standing) {
		switch {
		case errors.Is(s.Err, ErrPending):
			l.Rows = append(l.Rows, []string{name, "…"})
		case s.Err != nil:
			l.Rows = append(l.Rows, []string{name, Failed + s.Err.Error()})
		default:
			spread := fmt.Sprintf("%.3f–%.3f", slices.Min(s.FoldAccuracy), slices.Max(s.FoldAccuracy))
			row := []string{name, score(s.Accuracy), spread, score(s.AdjustedRand), score(s.Precision), score(s.Recall), score(s.F1)}
			if both {
				if row = slices.Insert(row, 2, ""); s.Shuffled != nil && s.Shuffled.Err == nil {
					row[2] = score(s.Shuffled.Accuracy)
				}
			}
			l.Rows = append(l.Rows, append(row, b.eventScores(s, reportOn)...))
		}
	}
	for _, i := range b.Order() {
		add(b.Standings[i].String(), b.Standings[i])
	}
	for _, s := range b.Baselines {
		add("baseline: "+s.Model, s)
	}
	if b.ByF1 { // the spread of accuracy says little, and the errors in days need its room
		l.drop("Folds")
	}
	return l
}

func (b *Leaderboard) eventScores(s Standing, reportOn []string) []string {
	if b.Rows.Sheet.Events == nil {
		return nil
	}
	cells, mae := []string{score(s.WithinOneDay())}, b.MAE(s)
	for _, day := range reportOn {
		cells = append(cells, "")
		if days, ok := mae[day]; ok {
			cells[len(cells)-1] = fmt.Sprintf("%.2f", days)
		}
	}
	return cells
}

// Verdict says how the scores were got, and names the best of several candidates.
func (b *Leaderboard) Verdict() string {
	verdict := "Scores from " + b.Split.How + "."
	best, err := b.Best()
	if err != nil {
		return verdict
	}
	if len(b.Standings) > 1 {
		verdict += map[bool]string{false: " Best: ", true: " Best by F1: "}[b.ByF1] + b.Standings[best].String() + "."
	}
	for _, baseline := range b.Baselines {
		if b.merit(baseline) >= b.merit(b.Standings[best]) {
			return verdict + " No model beats the baseline " + strconv.Quote(baseline.Model) + "."
		}
	}
	return verdict
}

// PerClass returns a scored standing's results for each class.
func (b *Leaderboard) PerClass(s Standing) Listing {
	l := Listing{Header: []string{"Class", "Rows", "Predicted", "Precision", "Recall", "F1", "Name"}}
	for i, c := range s.Confusion.PerClass() {
		class := b.Rows.Classes[i]
		l.Rows = append(l.Rows, []string{class.Name, strconv.Itoa(c.Rows), strconv.Itoa(c.Predicted), score(c.Precision), score(c.Recall), score(c.F1), class.LongName})
	}
	return l
}

// Listing returns a line on each column.
func (s *Sheet) Listing() Listing {
	l := Listing{Header: []string{"Column", "Type", "Role", "Unit", "Missing", "Min", "Mean", "Max", "Values"}}
	for j, c := range s.Columns {
		summary, role := c.Summary(), ""
		if s.Quantities[j].Role != quantity.None {
			role = s.Quantities[j].String()
		}
		unit, missing := c.Unit, strconv.Itoa(summary.Missing)
		if c.StatedUnit != "" && c.StatedUnit != c.Unit {
			unit += ", from " + c.StatedUnit
		}
		if c.Flagged > 0 {
			missing += fmt.Sprintf(" (%d flagged)", c.Flagged)
		}
		row := []string{c.Name, string(c.Type), role, unit, missing}
		switch c.Type {
		case table.Number:
			row = append(row, Number(summary.Min), Number(summary.Mean), Number(summary.Max), "")
		case table.Date:
			row = append(row, Date(summary.Min), "", Date(summary.Max), "")
		case table.Text:
			row = append(row, "", "", "", fmt.Sprintf("%d different", len(c.Levels)))
		}
		l.Rows = append(l.Rows, row)
	}
	return l
}

// Date writes the day of a value of a date column, and nothing for NaN.
func Date(days float64) string {
	if math.IsNaN(days) {
		return ""
	}
	return table.Time(days).Format("2006-01-02")
}
