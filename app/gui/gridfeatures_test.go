package gui

import (
	"slices"
	"testing"

	"ecotone/app/view"
)

func TestPointsTakeFeaturesFromAGrid(t *testing.T) {
	u := newUser(t)
	u.open(u.file("reefs.csv", "Lat,Lon,Class\n0,-30,warm\n5,-40,warm\n-60,0,cold\n-62,10,cold\n48,2,cold\n"))
	u.goTo(view.DataTab)
	u.sees("From a grid")
	gridFeatures{u.Window}.items()[2].Action()
	u.settle()
	u.sees("atlas has no values for 1 of the 5 points")
	if features := u.doc.Facts().Features; !slices.Contains(features, "salinity") {
		t.Errorf("the features are %v", features)
	}
	gridFeatures{u.Window}.items()[3].Action()
	u.settle()
	u.sees("5 rows, 3 columns")
}
