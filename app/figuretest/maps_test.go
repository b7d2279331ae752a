package figuretest

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"ecotone/app/studytest"
	"ecotone/ml/mltest"
	"ecotone/plots/plottest"
)

// mapOf draws the map of a generated table whose features are a and b. If golden is set, that names its picture.
func mapOf(t *testing.T, table, golden string, settings ...string) *drawing {
	t.Helper()
	folder := t.TempDir()
	mltest.Write(t, folder, "generated.csv", table)
	recipe := mltest.Write(t, folder, "map.toml", "[data]\nfile = 'generated.csv'\nfeatures = ['a', 'b']\n")
	draw := func(name string) string {
		path := filepath.Join(folder, name)
		args := []string{"plot", recipe, "--figure", "map", "-o", path, "--size", "800x600", "--dpi", "100"}
		for _, setting := range settings {
			args = append(args, "--set", setting)
		}
		run(t, args...)
		return path
	}
	if golden != "" {
		plottest.Golden(t, halved(plottest.Read(t, draw("map.png"))), filepath.Join("testdata", golden+".png"))
	}
	return readSVG(t, draw("map.svg"))
}

func TestAMapAcrossTheDateLineIsOneBlock(t *testing.T) {
	for _, turn := range []int{0, 360} {
		table := studytest.Lines("Class,Latitude,Longitude,a,b", 16*8, func(i int) string {
			class, east := "near", 150+4*(i%16)
			if east > 180 {
				class, east = "far", east-turn
			}
			return fmt.Sprintf("%s,%d,%d,%d,%d", class, -30+4*(i/16), east, i*7%11, i*5%13)
		})
		p := mapOf(t, table, "map-date-line").panels(1)[0]
		want := []string{"150°E", "160°E", "170°E", "180°", "170°W", "160°W", "150°W"}
		expect(t, slices.Equal(p.x.labels, want), "the axis runs on through 180°", p.x.labels)
	}
}

func TestProjectedCoordinatesMakeAMapOfEqualScalesWithNoCoast(t *testing.T) {
	table := studytest.Lines("Class,Easting,Northing,a,b", 60, func(i int) string {
		return fmt.Sprintf("c%d,%d,%d,%d,%d", i%2, 500_000+i*370%4010, 5_400_000+i*530%3010, i*7%11, i*5%13)
	})
	d := mapOf(t, table, "map-projected")
	p := d.panels(1)[0]
	p.titled("Easting (m)", "Northing (m)")
	across, up := p.x.position(1000)-p.x.position(0), p.y.position(1000)-p.y.position(0)
	mltest.Near(t, 0.01, []float64{across / up}, 1)
	expect(t, p.colorAt(501_110, 5_401_590) == d.key("c1"), "the fourth row is in its place")
	expect(t, p.inside(func(s path) bool { return !s.filled }) == nil, "there is no coast")
}

// Six casts run from the bottom up. The first ends at 500 m.
func TestAMapOfCastsShowsTheLevelThatItNames(t *testing.T) {
	const header = "Class,Station,Latitude,Longitude,Depth_m,Salinity,Theta,a,b"
	table := studytest.Lines(header, 17, func(i int) string {
		station, layer := (i+1)/3, (i+1)%3
		class, depth, theta := []string{"deep", "middle", "top"}[layer], []int{2000, 500, 10}[layer], 3+8*layer
		return fmt.Sprintf("%s,%d,36,%d,%d,35.%d,%d,%d,%d",
			class, station, -12+station, depth, layer, theta, i*7%11, i%5)
	})
	for _, c := range []struct{ setting, says, first, others string }{
		{"show=labels", "at 10\u00a0m", "top", "top"},
		{"depth=520", "at 520\u00a0m", "middle", "middle"},
		{"depth=1900", "none there: 1 of 6", "No sample there", "deep"},
		{"density=26.85", "σ0\u00a0=\u00a026.85", "middle", "middle"},
		{"level=deepest", "its deepest sample", "middle", "deep"},
	} {
		d := mapOf(t, table, "", c.setting)
		d.says(c.says)
		p := d.panels(1)[0]
		expect(t, p.colorAt(-12, 36) == d.key(c.first) && p.colorAt(-9, 36) == d.key(c.others), "the casts show", c)
	}
	mapOf(t, table, "map-casts", "depth=1900")
}

func TestAMapOfScatteredSamplesSaysThatItShowsAllDepths(t *testing.T) {
	table := studytest.Lines("Class,Latitude,Longitude,Depth_m,a,b", 20, func(i int) string {
		return fmt.Sprintf("c%d,%d,%d,%d,%d,%d", i%2, 20+i*7%20, -40+i, 5+100*(i*3%20), i*7%11, i*5%13)
	})
	mapOf(t, table, "").says("all depths show, from 5\u00a0m to 1905\u00a0m")
}

// Four casts drift east as they go down, and each row has its own position.
func TestAClassifiedMapShowsTheTopOfCastsThatDrift(t *testing.T) {
	folder := t.TempDir()
	mltest.Write(t, folder, "generated.csv", studytest.Lines("Class,Station,Latitude,Longitude,Depth_m,a,b", 40,
		func(i int) string {
			station, level, class, a := i/10, i%10, "deep", 50+i%3
			if level < 3 {
				class, a = "top", i%3
			}
			east := float64(station-20) + 0.001*float64(level)
			return fmt.Sprintf("%s,%d,36,%.3f,%d,%d,%d", class, station, east, 10+100*level, a, i%2)
		}))
	recipe := mltest.Write(t, folder, "map.toml", `model = [{kind = "tree"}]
apply = [{file = "generated.csv"}]
data = {file = "generated.csv", features = ["a", "b"]}`)
	path := filepath.Join(folder, "map.svg")
	run(t, "plot", recipe, "--figure", "applied", "-o", path, "--size", "800x600", "--dpi", "100")
	d := readSVG(t, path)
	d.says("shows its shallowest row")
	expect(t, d.panels(1)[0].colorAt(-19, 36) == d.key("top"), "the second cast shows its top")
}

func TestDotsAlongADenseTrackShowTheColourOfTheirClass(t *testing.T) {
	table := studytest.Lines("Class,Latitude,Longitude,a,b", 2000, func(i int) string {
		return fmt.Sprintf("c%d,%.3f,%.3f,%d,%d", i/1000, 30+float64(i)/200, -40+float64(i)/100, i*7%11, i*5%13)
	})
	d := mapOf(t, table, "", "show=labels")
	p := d.panels(1)[0]
	first, second := p.colorAt(-35, 32.5), p.colorAt(-25, 37.5)
	expect(t, first == d.key("c0") && second == d.key("c1"), "no rim hides the track", first, second)
}
