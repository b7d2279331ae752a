package gui

import (
	"fmt"
	"testing"

	"ecotone/app/domain/events"
	"ecotone/app/studytest"
	"ecotone/ml/mltest"
)

func TestTheUnitOfASeasonIsAskedAndAnswered(t *testing.T) {
	u := newUser(t)
	u.tap("Cherry blossom")
	u.goTo(events.Tab)
	january := studytest.Lines("Date,Tmean", 31, func(i int) string { return fmt.Sprintf("2023-01-%02d,%d", i+1, 33+i%7) })
	forecastTab{u.Window}.openSeason(u.file("january.csv", january))
	u.settle()
	u.sees("Which unit is it in?")
	u.tap("°F")
	u.picture()
	shown := u.currentTab().pane.shown.Figure
	mltest.Holds(t, shown.Title+shown.Caption, "2023, with an 80% interval", "Issued on 31 January")
}
