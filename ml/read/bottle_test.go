package read

import (
	"strings"
	"testing"
)

func TestBottleSalinityStandsInForAFlaggedCTD(t *testing.T) {
	const text = `BOTTLE,20200101
EXPOCODE,CTDSAL,CTDSAL_FLAG_W,SALNTY,SALNTY_FLAG_W
,PSS-78,,PSS-78,
A,35.1,2,35.2,2
A,25.0,4,35.3,2
A,-999,9,35.4,2
A,26.0,3,30.0,4
A,27.0,4,-999,9
END_DATA
`
	tab := mustRead(t, text, Options{})
	wantColumns(t, tab, "CTDSAL=35.1|35.3|35.4||")
	notes := strings.Join(tab.Notes, " ")
	if !strings.Contains(notes, `flagged "CTDSAL" in 2 rows`) || tab.Columns[1].Flagged != 2 {
		t.Errorf("%d values are left out, with the notes: %s", tab.Columns[1].Flagged, notes)
	}
	wantColumns(t, mustRead(t, text, Options{KeepFlagged: true}), "CTDSAL=35.1|25||26|27")
}
