package read

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml/table"
)

// streamed returns a column as a stream gives it, spelled as cellsOf does.
func streamed(t *testing.T, text string, column int, o Options) string {
	t.Helper()
	s, err := OpenStream(t.Context(), tempFile(t, text), o)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var out strings.Builder
	err = s.Extend(t.Context(), &out, []int{column}, []string{"Echo"}, func(batch *table.Table) ([]*table.Column, error) {
		return batch.Columns, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	var cells []string
	for _, line := range strings.Split(strings.TrimSpace(out.String()), "\n")[1:] {
		cells = append(cells, line[strings.LastIndex(line, ",")+1:])
	}
	return strings.Join(cells, "|")
}

func TestValuesAreReadAlikeWholeAndStreamed(t *testing.T) {
	sea := strings.Repeat("35.1|", 9)
	for _, c := range []struct {
		name, cells, want, note string
		missing                 []string
	}{
		{name: "Cd", cells: "<0.01|<0.01|< 0.5|≤2|0.3", want: "0.005|0.005|0.25|1|0.3", note: "4 cells, below detection"},
		{name: "Cd", cells: "< 0,01|0,25|1,5", want: "0.005|0.25|1.5", note: "half the limit"},
		{name: "Cd", cells: "bdl|B.D.L.|<LOD|n.d.|0.4|0|7", want: "0.2|0.2|0.2|0.2|0.4|0|7", note: "read as 0.2, half its least"},
		{name: "S", cells: "bdl|0.4|1", want: "0.2|0.4|1", note: "below detection"},
		{name: "Cd", cells: "bdl|bdl", want: "|", note: "read as missing"},
		{name: "Cd", cells: ">100|5", want: "100|5", note: "read as the limit"},
		{name: "d18O", cells: "n.d.|-3.1|2", want: "|-3.1|2", note: "read as missing"},
		{name: "Salinity", cells: "n.d.|35", want: "|35"},
		{name: "Rain", cells: "n.d.|3", want: "|3"},
		{name: "Size", cells: "<5|5-10|>10|<5", want: "<5|5-10|>10|<5"},
		{name: "Cd", cells: "n.d.|-99.0|4", missing: []string{"n.d.", "-99"}, want: "||4"},
		{name: "Class", cells: "NA|EU|?|", missing: []string{"?"}, want: "NA|EU||"},
		{name: "Class", cells: "NA|EU|", missing: []string{}, want: "NA|EU|"},

		{name: "Salinity", cells: "-99|-99|35|99.99", want: "||35|", note: "impossible practical salinity, such as -99, in 3"},
		{name: "Salinity", cells: sea + "61", want: sea + "61"},
		{name: "Temperature", cells: "4|999.9|-30", want: "4||-30", note: "impossible"},
		{name: "Latitude", cells: sea + "333611", want: sea, note: "impossible latitude"},
		{name: "Depth", cells: "10|-99|500|-0.3", want: "10||500|-0.3", note: "impossible depth"},

		{name: "Depth", cells: "-4000|0|-10", want: "4000|0|10", note: "positive downward"},
		{name: "Depth (ft)", cells: "-1|-10", want: "0.3048|3.048", note: "positive downward"},
		{name: "Bottom depth", cells: "-4200", want: "4200", note: "positive downward"},
		{name: "Pressure", cells: "-0.4|-0.2", want: "-0.4|-0.2"},

		{name: "Unit", cells: "01|010|10|007", want: "01|010|10|007"},
		{name: "Unit", cells: "1.1|1.10|1.2|2.0", want: "1.1|1.10|1.2|2.0"},
		{name: "Unit", cells: "1,1|1,10|1,25", want: "1.1|1.10|1.25"},
		{name: "Station", cells: "37E5|12345678901234567891", want: "37E5|12345678901234567891"},
		{name: "Class", cells: "1.0|2.0", want: "1|2"},
		{name: "Salinity", cells: "35.10|35.1", want: "35.1|35.1"},
	} {
		t.Run(c.name+" "+c.cells, func(t *testing.T) {
			o := Options{MissingWords: c.missing, HeaderLine: 1}
			tab, column := readColumn(t, c.name, c.cells, o)
			if got := cellsOf(column, tab.Rows); got != c.want || column.Type == table.Number && column.Flaw != "" {
				t.Errorf("got %s with the flaw %q, want %s", got, column.Flaw, c.want)
			}
			wantNote(t, tab, c.note)
			text := "n\t" + c.name + "\n7\t" + strings.ReplaceAll(c.cells, "|", "\n7\t") + "\n"
			if got := streamed(t, text, 1, o); got != c.want {
				t.Errorf("a stream gives %s, want %s", got, c.want)
			}
		})
	}
}

func TestSeawaterHasNarrowerLimits(t *testing.T) {
	tab := mustRead(t, "Temperature,Salinity\n4,35\n99,35\n-9,35\n", Options{})
	if got := cellsOf(tab.Columns[0], tab.Rows); got != "4||" {
		t.Errorf("got %s", got)
	}
}

// Only the last rows show the least positive value, and the sign of the depths.
func TestStreamLooksPastItsHead(t *testing.T) {
	const rows = 60_000
	text := lines("Cd,Depth", rows, func(i int) string {
		switch {
		case i == rows-1:
			return "0.02,-500"
		case i%7 == 3:
			return "bdl,0"
		}
		return "3.5,0"
	})
	tab := mustRead(t, text, Options{})
	if cd, depth := tab.Columns[0].Values[3], tab.Columns[1].Values[rows-1]; cd != 0.01 || depth != 500 {
		t.Errorf("got %v and %v", cd, depth)
	}
	for i, c := range tab.Columns {
		if streamed(t, text, i, Options{}) != cellsOf(c, rows) {
			t.Errorf("a stream gives another %s", c.Name)
		}
	}
}

func TestCodesKeepTheirSpelling(t *testing.T) {
	code := rapid.StringMatching(`0{0,2}[1-9][0-9]?(\.[1-9]0?)?`)
	rapid.Check(t, func(t *rapid.T) {
		codes := rapid.SliceOfNDistinct(code, 2, 12, rapid.ID).Draw(t, "codes")
		text := lines("x,Unit", 3*len(codes), func(i int) string { return fmt.Sprint(i, ",", codes[i%len(codes)]) })
		tab := mustRead(t, text, Options{})
		if _, levels := tab.Columns[1].Categories(); !slices.Equal(levels, codes) || tab.Columns[1].Type != table.Number {
			t.Fatalf("got the %s levels %q", tab.Columns[1].Type, levels)
		}
	})
}

// Each table's rows are repeated, so that its text makes classes and groups.
func TestRolesGoByTheWholeTable(t *testing.T) {
	for text, want := range map[string]string{
		"Ni,Cu,S,Pt\n1,3,35.8,5\n3,1,34.8,1":      "none,none,none,none",
		"S,Pt\n32.8,5\n9.8,1":                     "none,none",
		"Fe,S,Temperature\n1,5,20\n2,9,25":        "none,none,in-situ temperature",
		"Zn,S (g/kg)\n1,5\n2,9":                   "none,none",
		"T,P\n20,900\n25,100":                     "none,none",
		"S,T,P\n7.1,4,10\n12,6,80":                "practical salinity,in-situ temperature,pressure",
		"SA,CT\n35.1,4\n34,6":                     "absolute salinity,conservative temperature",
		"S,T,Fe,P\n35,4,0.5,1.2\n34,6,0.7,2":      "practical salinity,in-situ temperature,none,none",
		"Salinity,Theta\ng/kg,degC\n35,4\n34,2":   "absolute salinity,potential temperature",
		"Pressure,Sea pressure\n10.1,0\n30.1,20":  "none,pressure",
		"Sal,Pressure (hPa)\n35,1013\n34,990":     "practical salinity,none",
		"Sal,Pressure (kPa)\n35,10\n34,9900":      "practical salinity,pressure",
		"x,y\n181072,333611\n181025,333558":       "easting,northing",
		"N,X,Y\n3,500100,4e6\n2,500300,4.1e6":     "none,easting,northing",
		"Lon,Lat\n181072,333611\n181025,333558":   "easting,northing",
		"Easting,Northing\n10,20\n30,40":          "easting,northing",
		"x_km,y_km\n10,20\n30,40":                 "easting,northing",
		"UTM_E,UTM_N\n500100,4e6\n500300,4.1e6":   "easting,northing",
		"x,y\n1.5,60\n-120,2":                     "none,none",
		"x,Zn\n181072,333611\n181025,333558":      "none,none",
		"Formation,Facies\nUpper,1\nUpper,2":      "none,label",
		"Formation,Habitat\nUpper,1.1\nUpper,1.2": "none,label",
		"Formation,Lithology\nUpper,x\nLower,y":   "long name,label",
		"Class,Facies,Zone\na,1,2\nb,2,1":         "label,identifier,identifier",
		"Sample,Well Name,Rock\n1,A,x\n2,B,y":     "none,station,label",
		"Borehole_ID,Rock\n1,x\n2,y":              "station,label",
		"Event,Depth water [m]\nA,0\nB,50":        "station,depth",

		"Rock,Predicted,Confidence,Unfamiliar,P_a,Filled,P_ppm\nx,a,0.5,false,0.5,0,30\ny,b,1,true,0,1,2": "" +
			"label,identifier,identifier,identifier,identifier,identifier,none",
		"Predicted_input,Confidence.1,P_a_input\na,0.5,0.5\nb,1,0": "label,identifier,identifier",
		"Confidence,P_a\n0.5,0.5\n1,0":                             "none,none",
	} {
		parts := strings.Split(text, "\n")
		top, rows := parts[:len(parts)-2], parts[len(parts)-2:]
		repeated := strings.Join(slices.Concat(top, slices.Repeat(rows, 3)), "\n")
		if got := guessed(mustRead(t, repeated, Options{})); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
