package gui

import (
	"testing"

	"ecotone/app/domain/ocean"
	"ecotone/assets"
	"ecotone/ml/mltest"
)

func TestMixingIsSetUpReportedAndUndone(t *testing.T) {
	u := newUser(t)
	u.session.OpenExample(assets.Examples[0])
	u.settle()
	u.goTo(ocean.Tab)
	u.tap("Mixing")
	u.tap("Set up mixing…")
	u.tap("Apply")
	u.sees("at least two sources")
	for _, name := range []string{"AAIW", "MOW", "NADW"} {
		u.fill("Another", name)
		u.tap("Add")
	}
	u.fill("MOW", "warm")
	u.tap("Apply")
	u.sees(`"warm" is not a number`)
	u.fill("MOW", "11.9")
	u.tap("Apply")
	u.picture()
	mltest.Holds(t, string(mltest.Must(u.doc.Recipe().Text())), "values = {Theta_C = 11.9}")

	u.tap("Mixing of 3 sources…")
	u.fill("Another", "AABW")
	u.tap("Add")
	u.tap("Apply")
	u.sees("4 sources need at least 3 tracers")
	u.tap("Cancel")

	exports{u.Window}.report()
	u.fill("Name", "page")
	u.tap("Export")
	mltest.Holds(t, mltest.Read(u.path("page.html")), "MOW (11.9, ")

	u.doc.Undo()
	u.settle()
	u.sees("Set up mixing…")
}
