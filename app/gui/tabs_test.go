package gui

import (
	"image"
	"reflect"
	"slices"
	"testing"

	"fyne.io/fyne/v2/container"

	"ecotone/app/gui/theme"
	"ecotone/app/view"
	"ecotone/ml/names"
)

func (u *user) tabNames() []string {
	return names.Of(u.tabs.Items, func(item *container.TabItem) string { return item.Text })
}

func TestAStudyHasOnlyTheTabsThatApply(t *testing.T) {
	const wellLog = "Facies,Depth,GR,PE\nsand,1,20,2\nsand,2,25,2.2\nshale,3,90,3\nshale,4,95,3.3\n"
	const bottles = "Latitude,Longitude,Depth,Theta,Salinity\n1,2,0,20.5,36\n1,2,100,15.1,35.5\n2,2,0,21.2,36.1\n"
	u := newUser(t)
	for _, c := range []struct {
		path       string
		has, lacks []string
	}{
		{u.path(samples), []string{"Transform", "Train", "Regions", "Transect", "Map"}, []string{"Forecast"}},
		{u.file("log.csv", wellLog), []string{"Train", "Regions"}, []string{"Transect", "Map", "Forecast"}},
		{u.file("bottles.csv", bottles), []string{"Transect", "Map"}, []string{"Transform", "Train", "Regions"}},
	} {
		u.open(c.path)
		for _, tab := range append(c.has, c.lacks...) {
			if slices.Contains(u.tabNames(), tab) != slices.Contains(c.has, tab) {
				t.Errorf("%s has the tabs %q, and is wrong about %s", c.path, u.tabNames(), tab)
			}
		}
		u.tabs.SelectIndex(len(u.tabs.Items) - 1) // which the next study may lack
	}
}

func TestATabThatNoLongerAppliesStaysUntilItIsLeft(t *testing.T) {
	u := newUser(t)
	u.open(u.file("soils.csv", "Soil,Latitude,Longitude,Clay\nloam,1,2,20\nloam,2,3,25\nclay,3,5,60\nclay,4,4,65\n"))
	u.goTo(view.MapTab)
	(&dataTab{w: u.Window}).setRole("Latitude", quantityNamed(t, "none"))
	u.settle()
	if u.tabs.Selected().Text != "Map" {
		t.Fatalf("the window went to %s", u.tabs.Selected().Text)
	}
	u.goTo(view.DataTab)
	if slices.Contains(u.tabNames(), "Map") {
		t.Error("rows with no latitude still have a map")
	}
}

func TestAHiddenTabTakesANewTheme(t *testing.T) {
	u := newUser(t)
	u.openRocks()
	dataTabAfterSwitchingOn := func(tab view.Tab) image.Image {
		theme.Choose(u.app, theme.Dark)
		u.goTo(tab)
		theme.Choose(u.app, theme.Light)
		u.goTo(view.DataTab)
		return u.Canvas().Capture()
	}
	if !reflect.DeepEqual(dataTabAfterSwitchingOn(view.DataTab), dataTabAfterSwitchingOn(view.ExploreTab)) {
		t.Error("the Data tab looks different for having been hidden")
	}
}
