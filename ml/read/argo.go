package read

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/netcdf"
)

// Argo's profile files are specified in the Argo user's manual, https://doi.org/10.13155/29825.

func isArgo(f *netcdf.File) bool {
	pressure := f.Variable("PRES")
	return f.Variable("JULD") != nil && pressure != nil && len(pressure.Dims) == 2 &&
		pressure.Dims[0].Name == "N_PROF" && pressure.Dims[1].Name == "N_LEVELS"
}

// argoReader makes a row of each level of each profile.
type argoReader struct {
	arrays
	file             *netcdf.File
	profiles, levels int
	numbers          map[string][]float64 // by variable, for each row
	marks            map[string][]byte    // likewise, the flags
}

func readArgo(ctx context.Context, f *netcdf.File) (*content, error) {
	shape := f.Variable("PRES").Dims
	r := &argoReader{file: f, profiles: shape[0].Len, levels: shape[1].Len, numbers: map[string][]float64{}, marks: map[string][]byte{}}
	r.format = "Argo NetCDF"
	if r.profiles*r.levels == 0 {
		return nil, errNoRows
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
	r.notes = preferAdjusted(r.fields, func(i int) bool { return hasNumbers(r.numbers[r.fields[i].name]) })
	r.fillAdjusted()
	r.flags, _ = findFlags(r.fields, argoFlags)
	return r.rows(r.profiles*r.levels, func(int) bool { return true }), nil
}

func hasNumbers(values []float64) bool {
	return slices.ContainsFunc(values, func(v float64) bool { return !math.IsNaN(v) })
}

// addProfiles adds the columns that describe a whole profile, and a station made of them.
func (r *argoReader) addProfiles(profiles netcdf.Dim) error {
	var station []func(int) string
	for _, name := range []string{"PLATFORM_NUMBER", "CYCLE_NUMBER", "DIRECTION", "DATA_MODE", "JULD", "JULD_QC", "LATITUDE", "LONGITUDE", "POSITION_QC"} {
		v := r.file.Variable(name)
		if v == nil || len(v.Dims) == 0 || v.Dims[0] != profiles {
			continue
		}
		ofProfile, err := r.profileCells(v)
		if err != nil {
			return err
		}
		f := field{name: name, holds: quantity.Quantity{Role: quantity.Identifier}}
		cell := func(row int) string { return ofProfile(row / r.levels) }
		switch name {
		case "PLATFORM_NUMBER", "CYCLE_NUMBER", "DIRECTION":
			station = append(station, cell)
		case "JULD":
			f.holds.Role = quantity.Date
		case "LATITUDE", "LONGITUDE":
			f = variableField(v)
		}
		r.add(f, cell)
	}
	r.add(field{name: "Station", holds: quantity.Quantity{Role: quantity.Station}}, func(row int) string {
		parts := make([]string, len(station))
		for i, cell := range station {
			parts[i] = cell(row)
		}
		return strings.Join(parts, "_")
	})
	return nil
}

func (r *argoReader) profileCells(v *netcdf.Variable) (func(profile int) string, error) {
	if v.IsText() {
		text, err := v.Text()
		width := len(text) / r.profiles
		return func(p int) string { return strings.Trim(string(text[p*width:][:min(width, 64)]), " \x00") }, err
	}
	values, err := v.Numbers(nil)
	return func(p int) string {
		switch {
		case p >= len(values):
		case v.Name != "JULD":
			return spellValue(v, values[p])
		case math.Abs(values[p]) < 1e5: // days since 1950
			return time.Date(1950, 1, 1, 0, 0, int(math.Round(values[p]*86400)), 0, time.UTC).Format(time.RFC3339)
		}
		return ""
	}, err
}

func (r *argoReader) addLevels(v *netcdf.Variable) error {
	if v.IsText() {
		marks, err := v.Text()
		r.marks[v.Name] = marks
		r.add(field{name: v.Name}, func(row int) string { return strings.Trim(string(marks[row:row+1]), " \x00") })
		return err
	}
	values, err := v.Numbers(nil)
	r.numbers[v.Name] = values
	r.add(variableField(v), func(row int) string { return spellValue(v, values[row]) })
	return err
}

// fillAdjusted gives the raw values and flags to profiles that are not yet
// adjusted, in a file where others are. A profile whose adjusted values were
// withdrawn has flags that say so, and stays empty.
func (r *argoReader) fillAdjusted() {
	filled := false
	for name, raw := range r.numbers {
		adjusted, rawMarks, marks := r.numbers[name+"_ADJUSTED"], r.marks[name+"_QC"], r.marks[name+"_ADJUSTED_QC"]
		if rawMarks == nil || marks == nil || !hasNumbers(adjusted) {
			continue
		}
		for from := 0; from < len(raw); from += r.levels {
			to := from + r.levels
			if !hasNumbers(adjusted[from:to]) && hasNumbers(raw[from:to]) && strings.Trim(string(marks[from:to]), " \x0009") == "" {
				copy(adjusted[from:to], raw[from:to])
				copy(marks[from:to], rawMarks[from:to])
				filled = true
			}
		}
	}
	if filled {
		r.notes = append(r.notes, "Profiles that are not yet adjusted have their raw values in the adjusted columns.")
	}
}
