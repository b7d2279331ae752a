package read

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"ecotone/ml/progress"
	"ecotone/ml/read/internal/format"
)

const (
	cleanHeader = "Mass,T °C,S\n"
	cleanRows   = "AAIW,4.5,34.2\nMOW,-1.25,36\nAAIW,3,34.35\n"
	clean       = cleanHeader + cleanRows
)

func encoded(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	out, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestEverySavingGivesTheSameTable(t *testing.T) {
	const want = "Mass:text=AAIW|MOW|AAIW\nT °C:number=4.5|-1.25|3\nS:number=34.2|36|34.35"
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"clean":             clean,
		"CR LF":             swap("\n", "\r\n"),
		"CR":                swap("\n", "\r"),
		"no last line end":  strings.TrimSpace(clean),
		"semicolons":        swap(",", ";"),
		"decimal commas":    swap(",", ";", ".", ","),
		"tabs and commas":   swap(",", "\t", ".", ","),
		"bars":              swap(",", "|"),
		"spaces":            swap("T °C", `"T °C"`, ",", "   ", "\n", " \n "),
		"padding":           swap(",", " , "),
		"quotes":            `"` + strings.TrimSuffix(swap(",", `","`, "\n", "\"\n\""), `"`),
		"quoted commas":     swap("4.5", `"4,5"`, "34.2", `"34,2"`, "-1.25", `"-1,25"`, "34.35", `"34,35"`),
		"trailing commas":   swap("\n", ",,\n"),
		"empty rows":        swap("\n", "\n\n,,\n  \n"),
		"title":             "Cruise 12, leg 2\n\n" + clean,
		"padded title":      "Cruise 12,,\n,,\n" + clean,
		"quoted title":      "\"Meteor\" cruise\n" + clean,
		"details":           "Exported:,2024-01-31\nRows,3\n\n" + clean,
		"group names":       ",Physics,\n" + clean,
		"comments":          "# a,\"b\n#c\n" + swap("MOW", "# odd,\"one\nMOW"),
		"many comments":     strings.Repeat("#remark, and more\n", 20000) + clean,
		"commented header":  "# made today\n# " + clean,
		"separator line":    "sep=;\n" + swap(",", ";"),
		"units":             cleanHeader + ",degC,psu\n" + cleanRows,
		"units in brackets": cleanHeader + "[-],[°C],[1]\n" + cleanRows,
		"totals":            clean + "Total,6.25,104.55\n\nSource: ship\n",
		"code fence":        "```csv\n" + clean + "```\n",
		"other numerals":    swap("-1.25", "−1.25", "4.5", "４.５", "36", "+3.6E1"),
		"BOM":               format.ByteOrderMark + clean,
		"UTF-16LE":          encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), clean),
		"UTF-16BE":          encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), clean),
		"Windows-1252":      encoded(t, charmap.Windows1252, clean),
		"gzip":              gzipped(t, clean),
	} {
		t.Run(name, func(t *testing.T) {
			if got := show(mustRead(t, text, Options{})); got != want {
				t.Errorf("got\n%s", got)
			}
			slow, err := From(t.Context(), "t.csv", iotest.OneByteReader(strings.NewReader(text)), Options{})
			if err != nil || show(slow) != want {
				t.Errorf("differs when read a byte at a time: %v", err)
			}
		})
	}
}

func TestLayouts(t *testing.T) {
	for _, c := range []struct {
		name, text string
		options    Options
		want       string
	}{
		{"line break in quotes", "a,b\n\"x\n\"\"y\"\"\",1\n", Options{}, "a:text=x\n\"y\"\nb:number=1"},
		{"repeated names", "a,a,,a_2\n1,5,3,9\n", Options{}, "a:number=1\na_3:number=5\nColumn 3:number=3\na_2:number=9"},
		{"numbers as names", ",2,3,4,Cls\n0,1.5,7,2,Af\n1,2.5,8,1,Am\n", Options{}, "Column 1:number=0|1\n2:number=1.5|2.5\n3:number=7|8\n4:number=2|1\nCls:text=Af|Am"},
		{"two numbers as names", ",2,3,Cls\n0,1.5,7,Af\n", Options{}, "Column 1:number=0\n2:number=1.5\n3:number=7\nCls:text=Af"},
		{"no header", "1.5,7,x\n2.5,8,y\n", Options{}, "Column 1:number=1.5|2.5\nColumn 2:number=7|8\nColumn 3:text=x|y"},
		{"no header, named", "a,b\nc,d\n", Options{HeaderLine: NoHeader}, "Column 1:text=a|c\nColumn 2:text=b|d"},
		{"header named", "x,y\n5,3\n1,2\n", Options{HeaderLine: 2}, "5:number=1\n3:number=2"},
		{"R's row numbers", "\"x\" \"y\"\n\"1\" 5 6\n\"2\" 7 8\n", Options{}, "Column 1:number=1|2\nx:number=5|7\ny:number=6|8"},
		{"one column", "Depth (m)\n1\n2\n", Options{}, "Depth (m):number=1|2"},
		{"one column of commas", "T\n1,5\n2,25\n", Options{}, "T:number=1.5|2.25"},
		{"one column of dates", "Day\n2 Apr 1881\n7 Apr 1882\n", Options{}, "Day:date=1881-04-02|1882-04-07"},
		{"spaces in dates", "Year,Day\n1881,2 Apr 1881\n1882,7 Apr 1882\n1883,9 Apr 1883\n", Options{}, "Year:number=1881|1882|1883\nDay:date=1881-04-02|1882-04-07|1883-04-09"},
		{"dashes for units", "k,a,b\n,-,-\nx,1,2\n", Options{}, "k:text=x\na:number=1\nb:number=2"},
		{"one column of words", "Long name\nDeep Water\nCold Water\n", Options{}, "Long name:text=Deep Water|Cold Water"},
		{"first row missing", "k,v\nA,\nB,NA\nC,1\nD,2\nE,3\n", Options{}, "k:text=A|B|C|D|E\nv:number=||1|2|3"},
		{"first row stray", "k,v\nA,bad\nB,1\nC,2\n", Options{}, "k:text=A|B|C\nv:number=bad|1|2"},
		{"stations with a hash", "k,v\n#1,2\n#N/A,3\n", Options{}, "k:text=#1|\nv:number=2|3"},
		{"a class called Total", "k,v\nTotal,1\nTotal,2\n", Options{}, "k:text=Total|Total\nv:number=1|2"},
		{"thousands", "a,b\n\"1,234\",0.5\n\"1,234,567.5\",1\n", Options{}, "a:number=1234|1234567.5\nb:number=0.5|1"},
		{"thousands named", "a;b\n1.234;1\n1 234,5;2\n", Options{Decimal: "comma"}, "a:number=1234|1234.5\nb:number=1|2"},
		{"Shift-JIS", encoded(t, japanese.ShiftJIS, "地点,気温\n京都,5\n"), Options{Encoding: "Shift-JIS"}, "地点:text=京都\n気温:number=5"},
		{"UTF-16 without BOM", "a\x00\n\x001\x00", Options{Encoding: "utf-16le"}, "a:number=1"},
		{"last letter accented", "a,b\n1,é", Options{}, "a:number=1\nb:text=é"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := show(mustRead(t, c.text, c.options)); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestOneLateAccent(t *testing.T) {
	text := "a,b\n" + strings.Repeat("1,x\n", 100_000) + "2,café\n"
	for name, text := range map[string]string{"UTF-8": text, "Windows-1252": encoded(t, charmap.Windows1252, text)} {
		tab := mustRead(t, text, Options{})
		want := name + " text, comma-separated, decimal point, header on line 1"
		if got := tab.Columns[1].Levels[1]; got != "café" || tab.Format.String() != want {
			t.Errorf("%s: got %q as %s", name, got, tab.Format)
		}
	}
}

func TestBadInput(t *testing.T) {
	long := lines("a,b", 60_000, func(i int) string { return fmt.Sprintf("%d,\"x\r\ny\"", i) })
	packed := gzipped(t, long)
	for _, c := range []struct{ name, text, want string }{
		{"empty", "", "t.csv: the file is empty"},
		{"blank", "\n \n", "the file is empty"},
		{"binary", "\x7fELF\x02\x01\x01\x00\x00\x00", "binary file"},
		{"workbook", "PK\x03\x04", "workbook"},
		{"header only", "a,b\n", "no rows"},
		{"short row", "a,b,c\n1,2,4\n4,5\n6,7,8\n", "line 3, column 3: the row has 2 cells but the header has 3"},
		{"long row", "a,b\n1,2\n3,4,5\n", "line 3, column 3"},
		{"unquoted decimal commas", "T,S\n1,5,35,2\n2,5,34,1\n", "line 2, column 3"},
		{"late short row", long + "1\n", "line 120002, column 2"},
		{"unclosed quote", "a,b\n1,2\n3,\"x\n4,5\n", "line 3, column 2: a quote"},
		{"quote closed by the next", "a,b\n1,\"x\n2,\"y\"\n", "line 2, column 2: a quote"},
		{"unclosed quote in a long file", "a,b\n1,2\n3,\"x\n" + strings.Repeat("4,5\n", format.MaxLineBytes/3), "line 3, column 2: a quote"},
		{"truncated gzip", packed[:len(packed)/2], "truncated"},
		{"long line", strings.Repeat("x", 3*format.MaxLineBytes), "line 1 is longer than the limit"},
		{"late long line", long + strings.Repeat("x", 2*format.MaxLineBytes), "line 120002 is longer than the limit"},
		{"wide", strings.Repeat("1,", format.MaxColumns+1), "limit of 20000 columns"},
		{"gzip bomb", gzipped(t, "a\n"+strings.Repeat(strings.Repeat("x", 999)+"\n", 40_000)), "times its size"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := tryRead(c.text, Options{})
			wantError(t, err, c.want)
		})
	}
}

func TestBadOptions(t *testing.T) {
	for want, o := range map[string]Options{
		`"semicolon"`:      {Separator: "semicolons"},
		`"utf-8"`:          {Encoding: "utf-9"},
		`"comma"`:          {Decimal: "coma"},
		`"day-first"`:      {DateOrder: "day"},
		"header_line is 9": {HeaderLine: 9},
	} {
		_, err := tryRead(clean, o)
		wantError(t, err, want)
	}
}

func TestReadFile(t *testing.T) {
	path := tempFile(t, lines("a", 200_000, func(i int) string { return fmt.Sprint(i) }))
	var done float64
	tab, err := File(progress.With(t.Context(), func(_ string, d float64) { done = d }), path, Options{})
	if err != nil || tab.Rows != 200_000 || done != 1 {
		t.Fatalf("got error %v at progress %v", err, done)
	}
	for row, v := range tab.Columns[0].Values {
		if v != float64(row) {
			t.Fatalf("row %d holds %v", row, v)
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = File(progress.With(ctx, func(string, float64) { cancel() }), path, Options{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
	if _, err = File(t.Context(), path+"x", Options{}); !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), "t.csvx: ") {
		t.Errorf("absent: got %v", err)
	}
}
