package ocean

import "ecotone/ml/earth"

// BasinAt returns the one of the Atlantic, the Indian and the Pacific in whose sector a place lies.
// The borders are rough, and the Arctic counts as Atlantic.
func BasinAt(p earth.Place) string {
	americas, indies := -70.0, 147.0
	switch {
	case p.Latitude > 18:
		americas, indies = -100, 100
	case p.Latitude > 9:
		americas, indies = -86, 100
	case p.Latitude > -20:
		americas, indies = -77, 125
	}
	switch longitude := earth.WrapLongitude(p.Longitude); {
	case p.Latitude > 66, longitude >= americas && longitude < 20, p.Latitude > 31 && longitude >= 20 && longitude < 60:
		return "Atlantic"
	case longitude >= 20 && longitude < indies:
		return "Indian"
	}
	return "Pacific"
}

// home is roughly where a water mass is found. Its longitudes run from 0 to 360.
type home struct{ latitude, longitude span }

var anyLongitude = span{0, 360}

// homes has the water masses that are confined to a part of their ocean. These bounds are ours, and generous.
var homes = map[string]home{
	"ENACW": {span{10, 65}, span{310, 360}}, "WNACW": {span{10, 55}, span{260, 330}},
	"SACW": {span{-45, 20}, anyLongitude}, "ASUW": {span{42, 90}, anyLongitude},
	"WASIW": {span{25, 70}, span{280, 330}}, "EASIW": {span{30, 70}, span{320, 360}},
	"MW": {span{10, 60}, anyLongitude}, "AIW": {span{55, 90}, anyLongitude}, "ABW": {span{60, 90}, anyLongitude},
	"AAIW": {span{-60, 25}, anyLongitude}, "AABW": {span{-90, 40}, anyLongitude},

	"ASW": {span{0, 31}, span{30, 80}}, "BBW": {span{0, 25}, span{78, 100}}, "IEW": {span{-15, 25}, anyLongitude},
	"IUW": {span{-20, 5}, span{60, 135}}, "IIW": {span{-20, 5}, span{60, 135}},
	"SICW": {span{-45, -10}, anyLongitude}, "RSPGIW": {span{-30, 31}, anyLongitude},

	"PSUW": {span{35, 66}, anyLongitude}, "PSIW": {span{15, 66}, anyLongitude}, "PEW": {span{-20, 20}, anyLongitude},
	"WNPCW": {span{10, 42}, span{100, 200}}, "ENPCW": {span{10, 42}, span{180, 240}},
	"ENPTW": {span{15, 45}, span{210, 260}}, "CIW": {span{15, 45}, span{210, 260}},
	"WSPCW": {span{-45, -10}, span{140, 220}}, "ESPCW": {span{-45, -10}, span{200, 280}},
	"ESPTW": {span{-45, -5}, span{250, 292}}, "ESPIW": {span{-50, -10}, span{240, 292}},

	"SASW": {span{-62, -38}, anyLongitude}, "AASW": {span{-90, -48}, anyLongitude},
}

// IsFoundAt reports whether a water mass is to be expected at a place in its ocean.
// A coordinate that is not known rules nothing out.
func (w WaterType) IsFoundAt(p earth.Place) bool {
	h, confined := homes[w.Name]
	outside := func(v float64, s span) bool { return v < s[0] || v > s[1] }
	east := earth.WrapLongitude(p.Longitude-180) + 180
	return !confined || !outside(p.Latitude, h.latitude) && !outside(east, h.longitude)
}
