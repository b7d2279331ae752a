// Command blossom writes the tables of the example "blossom": invented daily weather
// for a temperate city, and the days on which an invented cherry tree blooms there.
// None of its numbers comes from a data set.
package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"ecotone/assets/internal/datafile"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: blossom FOLDER")
	}
	for name, content := range generate() {
		if err := datafile.Write(filepath.Join(os.Args[1], name), content); err != nil {
			log.Fatal(err)
		}
	}
}

const (
	weatherFile = "generated-weather.csv.gz"
	bloomFile   = "generated-bloom.csv"
	seasonFile  = "generated-this-season.csv"
)

var (
	firstDay   = time.Date(1965, time.July, 1, 0, 0, 0, 0, time.UTC)
	thisSeason = firstDay.AddDate(60, 0, 0)
	lastDay    = time.Date(thisSeason.Year()+1, time.March, 15, 0, 0, 0, 0, time.UTC)
)

// generate returns each file as CSV, by name.
func generate() map[string][]byte {
	const header = "Date,Tmean,Tmin,Tmax,Humidity,Sunshine,Wind\n"
	files := map[string][]byte{weatherFile: []byte(header), seasonFile: []byte(header), bloomFile: []byte("Year,Date\n")}
	random := rand.New(rand.NewPCG(1, 0))
	air, cherry := sky{random: random}, tree{bloomed: true}
	for date := firstDay; !date.After(lastDay); date = date.AddDate(0, 0, 1) {
		day, name, text := air.next(date), weatherFile, date.Format(time.DateOnly)
		if !date.Before(thisSeason) {
			name = seasonFile
		}
		files[name] = fmt.Appendf(files[name], "%s,%g,%g,%g,%.0f,%g,%g\n",
			text, tenth(day.mean), tenth(day.low), tenth(day.high), day.humidity, tenth(day.sunshine), tenth(day.wind))
		if date.Month() == time.November && date.Day() == 1 {
			cherry = newTree(random)
		}
		if cherry.grow(day) && name == weatherFile {
			files[bloomFile] = fmt.Appendf(files[bloomFile], "%d,%s\n", date.Year(), text)
		}
	}
	return files
}

func tenth(v float64) float64 { return math.Round(10*v)/10 + 0 }

// weather is one day's: °C, per cent, hours and m/s.
type weather struct{ mean, low, high, humidity, sunshine, wind float64 }

// sky holds the departures from normal that carry over from day to day, each of unit variance.
type sky struct {
	random             *rand.Rand
	spell, mood, cloud float64 // warmth over days, warmth over months, and cloudiness
}

func (s *sky) next(date time.Time) weather {
	drift := func(v *float64, memory float64) {
		*v = memory**v + math.Sqrt(1-memory*memory)*s.random.NormFloat64()
	}
	drift(&s.spell, 0.68)
	drift(&s.mood, 0.985)
	drift(&s.cloud, 0.35)
	const warming = 0.03 // °C a year
	winter := math.Cos(2 * math.Pi * float64(date.YearDay()-26) / 365.25)
	sunny := 1 / (1 + math.Exp(1.7*s.cloud))
	mean := 14.2 - 11.2*winter + warming*float64(date.Year()-firstDay.Year()) + (2.1+0.4*winter)*s.spell + 0.8*s.mood
	swing := 2 + 4.5*sunny
	return weather{
		mean: mean, low: mean - swing*(0.8+0.2*s.random.Float64()), high: mean + swing*(1+0.2*s.random.Float64()),
		humidity: min(84-4*winter-32*sunny+4*s.random.NormFloat64(), 100),
		sunshine: max(sunny-0.1, 0) * (12.5 - 2.2*math.Cos(2*math.Pi*float64(date.YearDay()+10)/365.25)),
		wind:     (2.4 + 0.4*winter) * math.Exp(0.3*s.random.NormFloat64()-0.08*s.spell),
	}
}

// tree needs chill to end its dormancy, and then heat to bloom.
type tree struct {
	chill, heat float64 // still needed, in cold days and in days at 15 °C
	bloomed     bool
}

func newTree(random *rand.Rand) tree {
	return tree{chill: 88, heat: 26 * math.Exp(0.035*random.NormFloat64())}
}

// grow passes one day, and reports whether the tree blooms on it.
func (t *tree) grow(day weather) bool {
	if t.bloomed {
		return false
	}
	t.chill -= 1 / (1 + math.Exp((day.mean-14)/2))
	awake := 1 / (1 + math.Exp(t.chill/8))
	bud := day.mean + 0.1*day.sunshine // sun warms the buds a little
	t.heat -= awake * math.Exp(0.1*(bud-15))
	t.bloomed = t.heat <= 0
	return t.bloomed
}
