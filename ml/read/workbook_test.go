package read

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// workbookOf packs sheets, each a name and then the XML of its rows. Its styles are
// general, a built-in date, a custom date, a time, and a rounded number with a unit.
func workbookOf(t testing.TB, date1904 bool, sheets ...string) string {
	const (
		main      = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		relation  = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
		relations = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">%s</Relationships>`
	)
	var list, links string
	var parts []string
	for i := 0; i < len(sheets); i += 2 {
		list += fmt.Sprintf(`<sheet name="%s" sheetId="%d" r:id="r%[2]d"/>`, sheets[i], i+1)
		links += fmt.Sprintf(`<Relationship Id="r%d" Type="%s/worksheet" Target="worksheets/sheet%[1]d.xml"/>`, i+1, relation)
		parts = append(parts, fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1), `<worksheet`+main+`><sheetData>`+sheets[i+1]+`</sheetData></worksheet>`)
	}
	return zipped(t, append(parts,
		"_rels/.rels", fmt.Sprintf(relations, `<Relationship Id="r" Type="`+relation+`/officeDocument" Target="xl/workbook.xml"/>`),
		"xl/_rels/workbook.xml.rels", fmt.Sprintf(relations, links),
		"xl/workbook.xml", fmt.Sprintf(`<workbook%s xmlns:r="%s"><workbookPr date1904="%t"/><sheets>%s</sheets></workbook>`, main, relation, date1904, list),
		"xl/sharedStrings.xml", `<sst`+main+`><si><t>shared</t></si></sst>`,
		"xl/styles.xml", `<styleSheet`+main+`><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yy"/><numFmt numFmtId="165" formatCode="0.0&quot; days&quot;"/></numFmts>`+
			`<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="21"/><xf numFmtId="165"/></cellXfs></styleSheet>`)...)
}

// textRow is a row of words, in which "" is an empty cell.
func textRow(cells ...string) string {
	const open, end = `<c t="inlineStr"><is><t>`, `</t></is></c>`
	return "<row>" + open + strings.Join(cells, end+open) + end + "</row>"
}

var sheetRows = textRow("", "Survey of 2024") + textRow() + textRow("", "Day", "Clock", "Value", "Remark") +
	`<row><c/><c s="1"><v>45323</v></c><c s="3"><v>0.5</v></c><c s="4"><v>0.30000000000000004</v></c><c t="str"><v>a&#10;"b"</v></c></row>` +
	`<row><c/><c s="2"><v>45324.25</v></c><c s="3"><v>0.75</v></c><c><f>1+1</f><v>2</v></c></row>` +
	`<row><c/><c s="2"><v>-1</v></c><c/><c t="e"><v>#DIV/0!</v></c></row>` + textRow() + textRow("", "Source: our own")

func TestWorkbookCells(t *testing.T) {
	tab := mustRead(t, workbookOf(t, false, "Data", sheetRows), Options{})
	wantColumns(t, tab, "Day=2024-02-01|2024-02-02T06:00:00Z|1899-12-29", "Clock=12:00:00|18:00:00|", "Value=0.30000000000000004|2|", `Remark=a "b"||`)
	if len(tab.Columns) != 4 || tab.Format.HeaderLine != 3 {
		t.Errorf("got %q, from line %d", tab.Names(), tab.Format.HeaderLine)
	}
	// The two systems are 1,462 days apart.
	wantColumns(t, mustRead(t, workbookOf(t, true, "Data", sheetRows), Options{}), "Day=2028-02-02|2028-02-03T06:00:00Z|1903-12-31")
}

func TestWorkbookTextsAndGaps(t *testing.T) {
	rows := textRow("Site", "Note", "Value") +
		`<row r="4"><c r="A4" t="s"><v>0</v></c><c r="C4"><v>1</v></c></row>` +
		`<row r="5"><c r="A5" t="inlineStr"><is><r><t xml:space="preserve">North </t></r><r><rPr><b/></rPr><t>Sea</t></r>` +
		`<rPh><t>reading</t></rPh></is></c><c r="B5" s="1" t="inlineStr"><is><t>a_x0026_b_x005F_x0041_</t></is></c>` +
		`<c r="C5"><f>C4*2</f><v>2</v></c></row>`
	tab := mustRead(t, workbookOf(t, false, "Data", rows), Options{})
	wantColumns(t, tab, "Site=shared|North Sea", "Note=|a&b_x0041_", "Value=1|2")
	for _, damage := range []string{`<row><c t="s"><v>1</v></c></row>`, `<row><c><v>1</c></row>`, `<row r="2000000"/>`} {
		_, err := tryRead(workbookOf(t, false, "Data", rows+damage), Options{})
		wantError(t, err, "damaged part of the way")
	}
}

func TestWorkbookSheets(t *testing.T) {
	prose, small := textRow("About this file")+textRow("It has data"), textRow("a", "b")+textRow("1", "2")
	tab := mustRead(t, workbookOf(t, false, "Read me", prose, "Empty", "", "Small", small), Options{})
	if wantColumns(t, tab, "a=1"); len(tab.Notes) > 0 || !slices.Equal(tab.Format.Sheets, []string{"Read me", "Empty", "Small"}) {
		t.Errorf("got the notes %q and the sheets %q", tab.Notes, tab.Format.Sheets)
	}
	book := workbookOf(t, false, "Data", sheetRows, "Small", small)
	wantNote(t, mustRead(t, book, Options{}), `Read the sheet "Data"; to read "Small"`)
	wantColumns(t, mustRead(t, book, Options{Sheet: "small"}), "b=2")
	_, err := tryRead(book, Options{Sheet: "Other"})
	wantError(t, err, "unknown sheet")
}

func TestLongSheet(t *testing.T) {
	rows := textRow("a", "b") + strings.Repeat(textRow("1", "2")+textRow("3"), 600)
	if tab := mustRead(t, workbookOf(t, false, "Data", rows), Options{}); tab.Rows != 1200 {
		t.Errorf("got %d rows", tab.Rows)
	}
}

func TestFaultyWorkbooks(t *testing.T) {
	book := workbookOf(t, false, "Data", sheetRows)
	for text, want := range map[string]string{
		book[:len(book)/2]: "truncated",
		workbookOf(t, false, "Data", textRow("a")+textRow("1")+textRow("\x01")+textRow("2")): "damaged part of the way",
		workbookOf(t, false):               "no sheets",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": "old .xls",
	} {
		_, err := tryRead(text, Options{})
		wantError(t, err, want)
	}
}

func TestDamageIsFoundInAnyNumberedRow(t *testing.T) {
	const rows = 4
	for damaged := 1; damaged <= rows+1; damaged++ {
		sheet := lines(textRow("a", "b"), rows, func(i int) string {
			row := strings.Replace(textRow("1", "2"), "<row>", fmt.Sprintf(`<row r="%d">`, i+2), 1)
			if i+1 == damaged {
				return strings.Replace(row, "<t>2", "<t>\x01", 1)
			}
			return row
		})
		tab, err := tryRead(workbookOf(t, false, "Data", sheet), Options{})
		if damaged <= rows {
			wantError(t, err, "damaged part of the way")
		} else if err != nil || tab.Rows != rows {
			t.Errorf("a sound sheet gave the error %v, or lost rows", err)
		}
	}
}

func FuzzWorkbook(f *testing.F) {
	f.Add(sheetRows)
	f.Fuzz(func(t *testing.T, rows string) {
		if tab, err := tryRead(workbookOf(t, false, "Data", rows), Options{}); err == nil && tab.Validate() != nil {
			t.Fatal(tab.Validate())
		}
	})
}

func TestOnlyAFewClosingRowsAreRemarks(t *testing.T) {
	const mostRemarks = 19
	for _, full := range []int{10, 199, 260, 480} {
		for short, kept := range map[int]int{1: 0, mostRemarks: 0, mostRemarks + 1: mostRemarks + 1, 240: 240} {
			rows := textRow("a", "b") + strings.Repeat(textRow("x", "2"), full) +
				lines("", short, func(i int) string { return textRow(fmt.Sprintf("Station %03d", i)) }) + strings.Repeat("<row/>", 30)
			if tab := mustRead(t, workbookOf(t, false, "Data", rows), Options{}); tab.Rows != full+kept {
				t.Errorf("%d full rows and %d short ones give %d", full, short, tab.Rows)
			}
		}
	}
}
