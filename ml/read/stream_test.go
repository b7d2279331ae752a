package read

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"ecotone/ml/table"
)

// echo streams text, and adds the parsed values of one column under the name Echo.
func echo(t *testing.T, text string, column int) (string, error) {
	t.Helper()
	s, err := OpenStream(t.Context(), tempFile(t, text), Options{})
	if err != nil {
		return "", err
	}
	defer s.Close()
	var out strings.Builder
	err = s.Extend(t.Context(), &out, []int{column}, []string{"Echo"}, func(batch *table.Table) ([]*table.Column, error) {
		return batch.Columns, nil
	})
	return out.String(), err
}

func TestExtendKeepsCells(t *testing.T) {
	for text, want := range map[string]string{
		"Title\n\nx;Echo;=n\n-1,50;007;=1+2\n-999;1.10;a,b\nNA;-3;\"say \"\"hi\"\"\"\n2,5e1;;-x\n": "" +
			"x,Echo_input,'=n,Echo\n-1.50,007,'=1+2,-1.5\n-999,1.10,\"a,b\",\nNA,-3,\"say \"\"hi\"\"\",\n2.5e1,,'-x,25\n",
		"d,x\n03/04/2024,+1\n31/01/2024,@a\n": "d,x,Echo\n03/04/2024,+1,2024-04-03\n31/01/2024,'@a,2024-01-31\n",
	} {
		if got, err := echo(t, text, 0); got != want || err != nil {
			t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
		}
	}
}

func TestStreamAgreesWithTable(t *testing.T) {
	text := lines("n,x,note", 110_000, func(i int) string {
		x := fmt.Sprint(float64(i%977) / 8)
		if i%5000 == 4999 {
			x = []string{"99999", "-999", "NA", ""}[i/5000%4]
		}
		return fmt.Sprintf("%d,%s,\"a\nb\"", i, x)
	})
	tab := mustRead(t, text, Options{})
	for column, missing := range []int{0, 22} {
		out, err := echo(t, text, column)
		if err != nil {
			t.Fatal(err)
		}
		want, got := tab.Columns[column], mustRead(t, out, Options{}).Columns[3]
		if cellsOf(got, tab.Rows) != cellsOf(want, tab.Rows) || want.Summary().Missing != missing {
			t.Errorf("column %s differs, or has %d missing", want.Name, want.Summary().Missing)
		}
	}
}

func TestExtendErrors(t *testing.T) {
	text := "x,y\n" + strings.Repeat("1,2\n", 100_000) + "oops,2\n" + strings.Repeat("later,2\n", 50_000)
	_, err := echo(t, text, 0)
	wantError(t, err, `t.csv: line 100002, column "x": "oops" is not a number`)

	path := tempFile(t, text)
	for want, fill := range map[string]func(*table.Table) ([]*table.Column, error){
		"model failed":   func(*table.Table) ([]*table.Column, error) { return nil, errors.New("model failed") },
		"internal error": func(*table.Table) ([]*table.Column, error) { panic("bug") },
		"0 cells":        func(*table.Table) ([]*table.Column, error) { return []*table.Column{{Type: table.Number}}, nil },
	} {
		s, err := OpenStream(t.Context(), path, Options{})
		if err != nil {
			t.Fatal(err)
		}
		wantError(t, s.Extend(t.Context(), &strings.Builder{}, []int{1}, []string{"z"}, fill), want)
		wantError(t, s.Extend(t.Context(), &strings.Builder{}, nil, nil, fill), "already been read")
		s.Close()
	}
}

func TestNotesSayWhenTheyCountOnlyTheHead(t *testing.T) {
	for rows, want := range map[int]string{9: `Column "T" has a fill value`, 900_000: "In the first "} {
		text := lines("T,S", rows, func(i int) string { return []string{"-999,35", "4.5,35", "5.5,34"}[i%3] })
		s, err := OpenStream(t.Context(), tempFile(t, text), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if notes := s.Head().Notes; s.Close() != nil || len(notes) != 1 || !strings.HasPrefix(notes[0], want) {
			t.Errorf("%d rows have the notes %q, want one that starts with %q", rows, notes, want)
		}
	}
}

func TestStreamGivesTextAsLevels(t *testing.T) {
	text := "Rock,x\n" + strings.Repeat("Basalt,1\n", 5) + "basalt,2\nNA,3\n Gabbro ,4\n"
	got, err := echo(t, text, 0)
	if want := "basalt,2,Basalt\nNA,3,\nGabbro,4,Gabbro\n"; err != nil || !strings.HasSuffix(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
