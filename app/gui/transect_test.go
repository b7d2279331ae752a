package gui

import (
	"fmt"
	"testing"

	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
)

func TestChoosingALegAndItsColours(t *testing.T) {
	rows := "Station,Latitude,Longitude,Depth,Theta,Salinity\nlost,,,0,20,36\n"
	for station := range 10 {
		for depth := 0; depth <= 1000; depth += 500 {
			rows += fmt.Sprintf("%d,%d,%g,%d,%d,35\n",
				station+1, 30+station/5*4, float64(station%5)/2-40, depth, 20-depth/100)
		}
	}
	u := newUser(t)
	u.open(u.file("generated.csv", rows))
	u.goTo(ocean.Tab)
	u.pick("Leg", "6-10 along 34°N")
	u.tap("Gridding")
	u.fill("Bridge up to (km)", "75")
	u.tap("Theta")
	u.fill("From, to", "10, 20")
	u.picture()
	table, settings := ocean.Transect.Of(u.doc.Recipe()), u.doc.Recipe().Figures["transect"]
	if table.Leg != "6-10 along 34°N" || table.Bridge != 75 || fmt.Sprint(settings) != "map[Theta_range:[10 20]]" {
		t.Fatalf("got %+v and %v", table, settings)
	}
	u.sees("This is the leg 6-10")

	u.doc.Edit("", func(r *recipe.Recipe) { ocean.Transect.In(r).Leg = "gone" })
	u.settle()
	u.tap("Use the longest leg")
	u.tap("All 4 notes…")
	u.sees("no position: station lost")
}
