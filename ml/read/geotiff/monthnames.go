package geotiff

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecotone/ml/quantity"
)

var wordPattern = regexp.MustCompile(`\pL+|\d+`)

// wordsOf cuts a name into its words and its numbers. A year that runs into a month, as in 199901, is two.
func wordsOf(name string) (words []string) {
	for _, word := range wordPattern.FindAllString(strings.ToLower(name), -1) {
		if len(word) == 6 && isYear(word[:4]) {
			words = append(words, word[:4], word[4:])
		} else {
			words = append(words, word)
		}
	}
	return words
}

func isYear(word string) bool {
	year, _ := strconv.Atoi(word)
	return len(word) == 4 && year >= 1800 && year <= 2300
}

// monthOf returns the month that a word names or numbers, or 0.
func monthOf(word string) time.Month {
	number, _ := strconv.Atoi(word)
	for month := time.January; month <= time.December; month++ {
		if number == int(month) || len(word) >= 3 && strings.HasPrefix(strings.ToLower(month.String()), word) {
			return month
		}
	}
	return 0
}

// label is the words that tell one band from the others, and what they say that it holds.
type label struct {
	words   []string
	measure quantity.Weather
}

// labelOf goes by a band's description, its file's name and its folder's name. Each is more to be trusted than the
// next, except that files of one band often keep the description of the file that they were made from.
func labelOf(r *raster, b *band) label {
	file, folder := wordsOf(filepath.Base(r.stem())), wordsOf(filepath.Dir(r.name))
	own := wordsOf(b.description)
	sources := [][]string{own, file, folder}
	switch {
	case len(r.bands) == 1:
		sources = [][]string{file, own, folder}
		own = nil
	case own == nil && len(r.bands) == 12:
		own = []string{strconv.Itoa(b.index + 1)}
	}
	l := label{words: slices.Concat(folder, file, own)}
	for _, words := range sources {
		if l.measure == quantity.UnnamedWeather {
			l.measure = quantity.WeatherIn(words)
		}
	}
	return l
}

// year is some layers whose labels differ only in the month that they name.
type year struct {
	measure quantity.Weather
	pattern []string // their words, with an empty one for the month
	layers  map[time.Month]int
}

// yearsOf finds the years among the labels of some layers, including any that lack a few months.
func yearsOf(labels []label) (years []*year) {
	byPattern := map[string]*year{}
	for i, l := range labels {
		for place, word := range l.words {
			month := monthOf(word)
			if month == 0 || l.measure <= quantity.OtherWeather {
				continue
			}
			pattern := slices.Clone(l.words)
			pattern[place] = ""
			key := fmt.Sprint(l.measure, pattern)
			if byPattern[key] == nil {
				byPattern[key] = &year{measure: l.measure, pattern: pattern, layers: map[time.Month]int{}}
				years = append(years, byPattern[key])
			}
			byPattern[key].layers[month] = i
		}
	}
	const fewestMonths = 9
	return slices.DeleteFunc(years, func(y *year) bool { return len(y.layers) < fewestMonths })
}

// areOneSeries reports whether the years differ only in their number, as those of one data set do.
func areOneSeries(years []*year) bool {
	first := years[0].pattern
	place := slices.IndexFunc(first, isYear)
	return !slices.ContainsFunc(years[1:], func(y *year) bool {
		other := slices.Clone(y.pattern)
		if place >= 0 && place < len(other) && isYear(other[place]) {
			other[place] = first[place]
		}
		return !slices.Equal(first, other)
	})
}
