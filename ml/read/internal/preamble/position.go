package preamble

import (
	"regexp"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
)

// The keys of a position's parts.
const (
	latitudeKeys  = "latitude|lat"
	longitudeKeys = "longitude|lon|long"
)

// keyHemisphere matches the hemisphere that ends a key, as in "Latitude [deg S]" or "lon_west".
var keyHemisphere = regexp.MustCompile(`(?i)[ _(\[°](?:deg(?:rees)?[ _]?|°)?(n|s|e|w|north|south|east|west)[)\]]?$`)

// unsigned matches an angle with neither a sign nor a hemisphere.
var unsigned = regexp.MustCompile(`^\d[\d .,:°'"]*$`)

// cutHemisphere returns a key without the hemisphere that ends it, and the letter of that, if it has one.
func cutHemisphere(key string) (rest, letter string) {
	m := keyHemisphere.FindStringSubmatchIndex(key)
	lower := strings.ToLower(key)
	isPlural := strings.HasSuffix(strings.TrimRight(lower, ")]"), "degs") ||
		strings.HasSuffix(strings.TrimRight(lower, ")]"), "degrees")
	if m == nil || isPlural || !strings.Contains(lower, "lat") && !strings.Contains(lower, "lon") {
		return key, ""
	}
	rest, _, _ = strings.Cut(strings.ReplaceAll(key[:m[0]], "[", "("), "(")
	return rest, strings.ToUpper(key[m[2] : m[2]+1])
}

// positions returns a latitude and a longitude for a setting that holds both, and for bounds that enclose a point.
func (p Preamble) positions() (found Preamble) {
	add := func(latitude, longitude string) {
		found = append(found, Setting{Key: "Latitude", Value: latitude}, Setting{Key: "Longitude", Value: longitude})
	}
	north, east := p.Value("north_latitude"), p.Value("east_longitude")
	if north != "" && north == p.Value("south_latitude") && east == p.Value("west_longitude") {
		add(north, east)
	}
	for _, s := range p {
		key := strings.Join(keyWords(s.Key), "")
		ordered := phrase.OneOf(key, "latlon|latlong|latitudelongitude")
		if !ordered && !phrase.OneOf(strings.TrimPrefix(key, "start"), "position|gpsposition|gps|location|coordinates") {
			continue
		}
		if latitude, longitude, ok := splitPosition(plainValue(s.Value), ordered); ok {
			add(latitude, longitude)
		}
	}
	return found
}

// splitPosition cuts a text into a latitude and a longitude. Both need their hemispheres, unless they are plain
// numbers and the key gives their order.
func splitPosition(text string, ordered bool) (latitude, longitude string, ok bool) {
	const marks = " ,;/"
	for i, r := range text {
		if !strings.ContainsRune(marks, r) {
			continue
		}
		latitude, longitude = strings.Trim(text[:i], marks), strings.Trim(text[i:], marks)
		_, isLatitude := notation.Latitude.Parse(latitude)
		_, isLongitude := notation.Longitude.Parse(longitude)
		lettered := strings.ContainsAny(latitude, "NS") && strings.ContainsAny(longitude, "EW")
		plain := ordered && strings.Contains(latitude, ".") && !strings.ContainsAny(latitude+longitude, marks)
		if isLatitude && isLongitude && (lettered || plain) {
			return latitude, longitude, true
		}
	}
	return "", "", false
}
