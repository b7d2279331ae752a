package netcdf

import (
	"context"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/ocean"
	"ecotone/ml/table"
)

// Argo's profile files are specified in the Argo user's manual, https://doi.org/10.13155/29825.

func isArgo(f *cdf.File) bool {
	pressure := f.Variable("PRES")
	return f.Variable("JULD") != nil && pressure != nil && len(pressure.Dims) == 2 &&
		pressure.Dims[0].Name == "N_PROF" && pressure.Dims[1].Name == "N_LEVELS"
}

// argoReader makes a row of each level of each profile.
type argoReader struct {
	arrays
	file             *cdf.File
	profiles, levels int
	numbers          map[string][]float64 // by variable, for each row
	marks            map[string][]byte    // likewise, the flags
}

func readArgo(ctx context.Context, f *cdf.File) (*format.Content, error) {
	shape := f.Variable("PRES").Dims
	r := &argoReader{file: f, profiles: shape[0].Len, levels: shape[1].Len, numbers: map[string][]float64{},
		marks: map[string][]byte{}}
	r.Name = "Argo NetCDF"
	if r.profiles*r.levels == 0 {
		return nil, format.ErrNoRows
	}
	if err := r.addProfiles(shape[0]); err != nil {
		return nil, err
	}
	for _, v := range f.Variables {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if slices.Equal(v.Dims, shape) && !strings.HasSuffix(v.Name, "_ERROR") {
			if err := r.addLevels(v); err != nil {
				return nil, err
			}
		}
	}
	ocean.ChooseAdjusted(&r.Content, func(column int) iter.Seq[string] { return r.cells(column, r.profiles*r.levels) }, true)
	r.Flags, _ = ocean.FindFlags(r.Fields, ocean.ArgoFlags)
	return r.rows(r.profiles*r.levels, func(int) bool { return true }), nil
}

// profileVariables describe a whole profile.
var profileVariables = []string{
	"PLATFORM_NUMBER", "CYCLE_NUMBER", "DIRECTION", "DATA_MODE", "JULD", "JULD_QC", "LATITUDE", "LONGITUDE",
	"POSITION_QC",
}

// addProfiles adds the columns that describe a whole profile, and a station made of them.
func (r *argoReader) addProfiles(profiles cdf.Dim) error {
	parts := make([][]string, r.profiles) // of each station's name
	for _, name := range profileVariables {
		v := r.file.Variable(name)
		if v == nil || len(v.Dims) == 0 || v.Dims[0] != profiles {
			continue
		}
		f := format.Field{Name: name, Holds: quantity.Quantity{Role: quantity.Identifier}}
		switch name {
		case "JULD":
			f.Holds.Role = quantity.Date
		case "LATITUDE", "LONGITUDE":
			f = variableField(v)
		}
		add := r.addProfileNumbers
		if v.IsText() {
			add = r.addProfileText
		}
		words, err := add(f, v)
		if err != nil {
			return err
		}
		if phrase.OneOf(name, "PLATFORM_NUMBER|CYCLE_NUMBER|DIRECTION") {
			for p, word := range words {
				parts[p] = append(parts[p], word)
			}
		}
	}
	stations := make([]string, r.profiles)
	for p := range stations {
		stations[p] = strings.Join(parts[p], "_")
	}
	station := format.Field{Name: "Station", Holds: quantity.Quantity{Role: quantity.Station}}
	r.addText(station, func(row int) string { return stations[row/r.levels] })
	return nil
}

// addProfileText adds a variable of text, and returns its word for each profile.
func (r *argoReader) addProfileText(f format.Field, v *cdf.Variable) ([]string, error) {
	const longest = 64
	text, err := v.Text()
	if err != nil {
		return nil, err
	}
	width := len(text) / r.profiles
	words := make([]string, r.profiles)
	for p := range words {
		words[p] = strings.Trim(string(text[p*width:][:min(width, longest)]), " \x00")
	}
	r.addText(f, func(row int) string { return words[row/r.levels] })
	return words, nil
}

// addProfileNumbers adds a variable of numbers or times, and returns each profile's as a word.
func (r *argoReader) addProfileNumbers(f format.Field, v *cdf.Variable) ([]string, error) {
	stored, err := v.Numbers(nil)
	if err != nil {
		return nil, err
	}
	t := table.Number
	if v.Name == "JULD" {
		t = table.Date
	}
	values := slices.Repeat([]float64{math.NaN()}, r.profiles)
	words := make([]string, r.profiles)
	for p, x := range stored[:min(len(stored), r.profiles)] {
		values[p] = decimal(x, v.Single)
		if t == table.Date {
			values[p] = argoTime(x)
		}
		words[p] = string(t.Append(nil, values[p]))
	}
	r.addValues(f, t, func(row int) float64 { return values[row/r.levels] })
	return words, nil
}

// argoTime converts days since 1950 to a date, to the second.
func argoTime(days float64) float64 {
	if math.IsNaN(days) || math.Abs(days) >= 1e5 {
		return math.NaN()
	}
	return table.Days(time.Date(1950, 1, 1, 0, 0, int(math.Round(days*86400)), 0, time.UTC))
}

func (r *argoReader) addLevels(v *cdf.Variable) error {
	if v.IsText() {
		marks, err := v.Text()
		r.marks[v.Name] = marks
		r.addText(format.Field{Name: v.Name}, func(row int) string { return string(marks[row : row+1]) })
		return err
	}
	values, err := v.Numbers(nil)
	r.numbers[v.Name] = values
	r.addNumbers(variableField(v), v, func(row int) float64 { return values[row] })
	return err
}
