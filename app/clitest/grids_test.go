package clitest

import (
	"fmt"
	"strings"
	"testing"
)

func TestLearningFromGrids(t *testing.T) {
	s := newTranscript(t)
	var points strings.Builder
	points.WriteString("Site,Lat,Lon,Belt\nat sea,0,-30,tropics\nunplaced,,,tropics\n")
	for i := range 20 {
		fmt.Fprintf(&points, "a%d,%d,%d,tropics\nb%[1]d,%[4]d,%[5]d,taiga\n", i, i%5, 15+i, 58+i%5, 70+3*i)
	}
	s.write("points.csv", points.String())
	s.write("points.toml", `
data = {file = "points.csv", features_from = "builtin:climate-plus-3c"}
model = [{kind = "tree"}]
validation = {shuffle = true}
`)
	s.write("lost.toml", `data = {file = "points.csv", features_from = "points.csv"}`)
	s.write("cells.toml", `data = {file = "builtin:climate-plus-3c", where = "Latitude == 48.75 and Longitude == 2.25"}`)
	s.run(
		"inspect builtin:atlas",
		"inspect builtin:atlas --json",
		"inspect builtin:climate-plus-3c --period 1991-2020",
		"inspect cells.toml",
		"train points.toml -o points.ecotone",
		"evaluate points.ecotone",
		"inspect lost.toml",
	)
}
