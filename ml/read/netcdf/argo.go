package netcdf

import (
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/cdf"
)

// Argo's profile files are specified in the Argo user's manual, https://doi.org/10.13155/29825. They are incomplete
// arrays of profiles, and this file holds what the CF conventions do not say of them.

const (
	argoStation = "PLATFORM_NUMBER|CYCLE_NUMBER|DIRECTION"
	argoProfile = argoStation + "|DATA_MODE|JULD|JULD_QC|LATITUDE|LONGITUDE|POSITION_QC"
	argoTime    = "days since 1950-01-01"
)

func isArgo(f *cdf.File) bool {
	pressure := f.Variable("PRES")
	return f.Variable("JULD") != nil && pressure != nil && len(pressure.Dims) == 2 &&
		pressure.Dims[0].Name == "N_PROF" && pressure.Dims[1].Name == "N_LEVELS"
}

// isArgoColumn reports whether a variable is a measurement, a flag, or one of the few that place a profile.
func isArgoColumn(v *cdf.Variable) bool {
	return phrase.OneOf(v.Name, argoProfile) ||
		len(v.Dims) == 2 && v.Dims[1].Name == "N_LEVELS" && !strings.HasSuffix(v.Name, "_ERROR")
}

// argoModes returns a column such as DOXY_DATA_MODE for each adjusted parameter, if the file gives each its own mode.
// A profile lists its modes in the order of its STATION_PARAMETERS.
func argoModes(g *geometry) ([]*column, error) {
	modes, parameters := g.file.Variable("PARAMETER_DATA_MODE"), g.file.Variable("STATION_PARAMETERS")
	if modes == nil || parameters == nil || !modes.IsCharacters() || !parameters.IsCharacters() ||
		len(parameters.Dims) != 3 || !slices.Equal(modes.Dims, parameters.Dims[:2]) || !g.reaches(modes.Dims[:1]) {
		return nil, nil
	}
	mode, err := modes.Words(1)
	if err != nil {
		return nil, err
	}
	parameter, err := parameters.Words(parameters.Dims[2].Len)
	if err != nil {
		return nil, err
	}
	profiles, perProfile := modes.Dims[0].Len, modes.Dims[1].Len
	byName := map[string][]string{}
	var columns []*column
	for i := range profiles * perProfile {
		name := parameter(i)
		if g.file.Variable(name+"_ADJUSTED") == nil {
			continue
		}
		if byName[name] == nil {
			if err := modes.Reserve(2 * float64(profiles)); err != nil {
				return nil, err
			}
			words := make([]string, profiles)
			byName[name] = words
			c := newLabels(name+"_DATA_MODE", modes.Dims[:1], g, func(profile int) string { return words[profile] })
			columns = append(columns, c)
		}
		byName[name][i/perProfile] = mode(i)
	}
	return columns, nil
}
