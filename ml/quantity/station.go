package quantity

import "strings"

// guessStation takes a well, a core, a sample or the like for the station, if there is none and it groups the rows.
func guessStation(columns []*Column, guess []Quantity) {
	if hasRole(guess, Station) {
		return
	}
	// Places come before the samples that are taken at them. An event is a cast only where there are depths.
	ranked := []string{
		"well|wellbore|borehole|drillhole|hole|bhid|uwi", "core|outcrop|locality|plot|pit", "sample|specimen",
	}
	if hasRole(guess, Depth) {
		ranked = append(ranked, "event")
	}
	for _, names := range ranked {
		m := meaning{names: names, extras: stationExtras}
		for i, c := range columns {
			free := guess[i].Role == None || guess[i].Role == Identifier
			if free && c.Holds.Role == None && m.matches(stationWords(c.Name)) && groupsRows(c) {
				guess[i].Role = Station
				return
			}
		}
	}
}

// stationWords is nameWords, but also drops the ending of one word such as HOLEID or wellname.
func stationWords(name string) []string {
	words := nameWords(name)
	if len(words) == 1 && words[0] != "bhid" {
		words[0] = strings.TrimSuffix(strings.TrimSuffix(words[0], "id"), "name")
	}
	return words
}

// groupsRows reports whether c has several values, with a few rows or more to each.
func groupsRows(c *Column) bool {
	const leastRows = 3
	codes, levels := c.Categories()
	return len(levels) >= 2 && leastRows*len(levels) <= len(codes)
}
