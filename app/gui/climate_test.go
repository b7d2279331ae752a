package gui

import (
	"fmt"
	"strings"
	"testing"

	"ecotone/app/studytest"
)

// Winters of −1 °C are C to Kottek, and D to Beck. Three inches a month are humid, and three millimetres a desert.
func TestTheRulesAskForADoubtfulUnitAndComeInTwoVersions(t *testing.T) {
	var header []string
	for _, stem := range []string{"T", "P"} {
		for month := 1; month <= 12; month++ {
			header = append(header, fmt.Sprint(stem, month))
		}
	}
	text := studytest.Lines(strings.Join(header, ","), 20, func(i int) string {
		rain := strings.Repeat(fmt.Sprintf(",3.%02d", i), 12)
		return fmt.Sprintf("-1,5,6,9,13,16,%d,18,15,11,8,6%s", 18+i%2*5, rain)
	})
	u := newUser(t)
	classesAre := func(want string) {
		t.Helper()
		if rows := u.doc.Facts().Rows; rows == nil || fmt.Sprint(rows.ClassNames()) != want {
			t.Fatalf("the classes should be %s:\n%s", want, u.screen())
		}
	}
	u.open(u.file("generated.csv", text))
	u.tap("Label by the Köppen rules")
	u.sees("In which unit is the precipitation P1..P12?")
	u.tap("Inches")
	classesAre("[Cfa Cfb]")
	u.tap("Labels")
	u.tap("By Beck's Köppen Rules")
	classesAre("[Dfa Dfb]")
}
