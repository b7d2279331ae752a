package netcdf

import (
	"slices"
	"strconv"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
)

// findStation gives the role of station to the column that tells apart the file's stations or profiles. Where there
// is none, it returns a new column that does so, or nil if the samples do not fall into stations.
func (r *sampleReader) findStation() *column {
	if r.argo {
		return r.joinStation(r.find(func(c *column) bool { return phrase.OneOf(c.Name, argoStation) }))
	}
	withRole := func(role string) []*column {
		found := r.find(func(c *column) bool { return strings.EqualFold(c.variable.Attribute("cf_role"), role) })
		return found[:min(1, len(found))]
	}
	series, profiles, tracks := withRole("timeseries_id"), withRole("profile_id"), withRole("trajectory_id")
	several := func(ids []*column) bool { return len(ids) > 0 && cdf.Size(ids[0].dims) > 1 }
	named := r.find(func(c *column) bool { return quantity.Named(c.Name, "").Role == quantity.Station })
	var station *column
	switch {
	case several(series):
		station = series[0]
	case len(profiles) > 0 && several(tracks): // each track may number its profiles from 1
		return r.joinStation(slices.Concat(tracks, profiles))
	case len(profiles) > 0:
		station = profiles[0]
	case len(named) > 0 && several(named):
		station = named[0]
	default:
		if numbered := r.numberStations(); numbered != nil || len(series) == 0 {
			return numbered
		}
		station = series[0]
	}
	station.Holds = quantity.Quantity{Role: quantity.Station}
	return nil
}

// newStation returns a column of stations, under a name that no variable has.
func (r *sampleReader) newStation(name func(row int) string) *column {
	taken := map[string]bool{}
	for _, c := range r.found {
		taken[c.Name] = true
	}
	station := newLabels(phrase.FreeName("Station", taken), r.shape, r.geometry, name)
	station.Holds.Role = quantity.Station
	return station
}

// joinStation names each station by the cells of several columns.
func (r *sampleReader) joinStation(parts []*column) *column {
	return r.newStation(func(row int) string {
		words := make([]string, len(parts))
		for i, part := range parts {
			words[i] = part.text(row)
		}
		return strings.Join(words, "_")
	})
}

// numberStations numbers the positions from 1, if there are several and each has several samples.
func (r *sampleReader) numberStations() *column {
	latitude := r.coordinates[quantity.Latitude]
	if latitude == nil || cdf.Size(latitude.Dims) == 1 || cdf.Size(latitude.Dims) >= float64(r.rows) {
		return nil
	}
	place := r.within(latitude.Dims)
	return r.newStation(func(row int) string { return strconv.Itoa(place(row) + 1) })
}
