package gui

import (
	"fmt"
	"testing"

	"ecotone/app/studytest"
	"ecotone/app/view"
)

func TestTheDataTabSaysWhatIsPredictedAndChangesIt(t *testing.T) {
	u := newUser(t)
	u.open(u.file("logs.csv", studytest.Lines("Class,Well,Zone,gr,pe", 120, func(i int) string {
		return fmt.Sprintf("%c,w%d,z%d,%d.%d,%d.5", 'a'+i%2, i/20, i%3, i%2*9, i*i%83, i*i*i%71)
	})))
	u.goTo(view.DataTab)
	for _, part := range []string{"Predict", "Class", "3 columns", "holding out", "wells"} {
		u.sees(part)
	}
	u.tap("wells")
	u.tap("Shuffled rows")
	u.sees("shuffled rows")
	u.tap("3 columns")
	u.tap("Zone")
	u.sees("2 columns")
	u.tap("Class")
	u.tap("Zone")
	u.goTo(view.TrainTab)
	u.sees("Predicting Zone from gr and pe.")
}
