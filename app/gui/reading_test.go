package gui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2/widget"
)

func (u *user) clickLine(moves string, line int) {
	after[*widget.RadioGroup](u, "A click moves").SetSelected(moves)
	for _, o := range u.visible() {
		if list, ok := o.(*widget.List); ok {
			list.Select(line - 1)
		}
	}
	u.settle()
}

func TestAFileThatCannotBeReadIsOpenedByClickingItsLines(t *testing.T) {
	u := newUser(t)
	u.open(u.file("cast.txt", "P,T,S\n0,20\n0,19,1,1\n1,5.5,35\n2,6.5,34\n3,7.5,33\n"))
	u.tap("Reading options…")
	u.sees("the row has 2 cells")
	u.clickLine(movesData, 4)
	u.clickLine(movesHeader, 1)
	u.fill("Column names", "Pressure, , Salinity")
	u.settle()
	u.sees("Columns: Pressure, T, Salinity.")
	u.tap("Read")
	if o := u.doc.Recipe().Data.Options; o.HeaderLine != 1 || o.DataLine != 4 || len(o.Names) != 3 {
		t.Errorf("the recipe has %+v", o)
	}

	u.tap("Reading…")
	u.clickLine(movesHeader, 1)
	u.tap("Read")
	if names := u.doc.Facts().File.Names(); !slices.Equal(names, []string{"Pressure", "Column 2", "Salinity"}) {
		t.Errorf("with the header taken away, the columns are %q", names)
	}
}
