package quantity

import (
	"slices"
	"strings"
	"unicode"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
)

// Units, as nameWords spells them.
const (
	celsius       = "c|degc|celsius|degree|degrees|deg|its|ipts|its90|ipts68|90|68"
	salinityUnits = "psu|pss|pss78|78|ppt|pptt|permil|1|1e|3|unitless|dimensionless|dmnless"
	densityUnits  = "kg|m|3|m3|density|sigma|theta"
	metres        = "m|metre|metres|meter|meters"
	decibars      = "dbar|dbars|db|decibar|decibars"
	degrees       = "deg|degree|degrees|dec|decimal|dd"
	otherUnits    = "f|degf|fahrenheit|k|degk|kelvin|ft|feet|km|cm|mm|fathoms|pa|hpa|kpa|bar|mbar|mpa|psi|psia|utc|" +
		"s|h|d|day|days|kg|g|mg|l|ml|umol|µmol|mmol|percent|yyyy|n|e|w|north|east"
)

// meaning is the ways in which a quantity is named. Each field is a list, separated by bars.
type meaning struct {
	Quantity
	names  string // of columns, WHP's and Sea-Bird's among them, each with its words run together
	extras string // words that may stand beside a name, such as its valid units
	cf     string // standard names, from the CF conventions' table
	p01    string // how codes from the P01 vocabulary of SeaDataNet start
}

// meanings are tried in order. A name has a meaning only if all its words are
// accounted for, so Salinity_Flag, Air_Temperature and an unconverted Temp_F have none.
var meanings = []meaning{
	{Quantity: Quantity{Role: Label}, names: strongLabels + "|" + weakLabels},
	{
		Quantity: Quantity{Temperature, Potential},
		names: "theta|θ|ctdtpot|tpot|pottemp|potemp|potemp090c|potemp190c|potemp068c|potemp168c|potemp090|potemp190|" +
			"potm|ptemp|ptmp|pt|pt0|theta0|thetao|potentialtemperature|potentialtemp|" +
			"temperaturepotential|pottemperature",
		extras: seawater + celsius,
		cf:     "sea_water_potential_temperature",
		p01:    "POTM",
	},
	{
		Quantity: Quantity{Temperature, Conservative},
		names:    "ct|ctdct|conservativetemperature|conservativetemp|constemp|tcons|bigthetao|gswcta0|gswcta1",
		extras:   seawater + "teos|10|" + celsius,
		cf:       "sea_water_conservative_temperature",
	},
	{
		Quantity: Quantity{Temperature, InSitu},
		names: "temperature|température|temperatur|temperatura|temp|t|ctdtmp|ctdtemp|t090c|t090|t90|t068c|t068|t68|" +
			"t190c|t190|t168c|tv290c|te90|tempct|sst",
		extras: seawater + "in|situ|insitu|" + celsius,
		cf:     "sea_water_temperature|sea_surface_temperature|sea_surface_foundation_temperature",
		p01:    "TEMP|PSST",
	},
	{
		Quantity: Quantity{Salinity, Reference},
		names:    "sr|referencesalinity",
		extras:   seawater + "g|kg|gkg|1|per",
		cf:       "sea_water_reference_salinity",
	},
	{Quantity: Quantity{Role: Spiciness}, names: "spiciness0", extras: seawater + densityUnits},
	{
		Quantity: Quantity{Salinity, Absolute},
		names:    "sa|ctdsa|absolutesalinity|salinityabsolute|abssal|asal|gswsaa0|gswsaa1",
		extras:   seawater + "g|kg|gkg|1|per|teos|10",
		cf:       "sea_water_absolute_salinity",
		p01:      "ASLT",
	},
	{
		Quantity: Quantity{Salinity, Practical},
		names:    "salinity|salinité|salinidad|salinidade|salzgehalt|sal|salin|salt|s|sp|psal|ctdsal|salnty|sal00|sal11|sss|pslt",
		extras:   seawater + "p|s|u|0|001|practical|salinity|scale|1978|" + salinityUnits,
		cf:       "sea_water_practical_salinity|sea_water_salinity|sea_surface_salinity",
		p01:      "PSAL|PSLT|SSAL|ODSDM021",
	},
	{
		Quantity: Quantity{Density, Sigma0},
		names:    "sigma0|σ0|sig0|sigmatheta|σθ|sigmaé00|sigmaé11|potentialdensityanomaly|gswsigma0a0",
		extras:   seawater + densityUnits,
		cf:       "sea_water_sigma_theta",
		p01:      "SIGTPR",
	},
	{Quantity: Quantity{Density, Sigma2}, names: "sigma2|σ2|sig2|sigma200|sigma211", extras: seawater + densityUnits},
	{Quantity: Quantity{Density, Sigma4}, names: "sigma4|σ4|sig4|sigma400|sigma411", extras: seawater + densityUnits},
	{
		Quantity: Quantity{Role: Freezing},
		names:    "freezing|freezingpoint|freezingtemperature|tfreezing|tfreeze",
		extras:   seawater + celsius,
	},
	{
		Quantity: Quantity{Role: Conductivity},
		names:    "conductivity|cond|cndc|ctdcond",
		extras:   seawater + "electrical",
		cf:       "sea_water_electrical_conductivity",
		p01:      "CNDC",
	},
	{
		Quantity: Quantity{Role: BottomDepth},
		names:    "bottomdepth|botdepth|depthbottom|waterdepth|seafloordepth|bottom|bathymetry|bathydepth|sounding",
		extras:   metres,
		cf: "sea_floor_depth_below_sea_surface|sea_floor_depth_below_geoid|sea_floor_depth_below_mean_sea_level|" +
			"sea_floor_depth_below_reference_ellipsoid|sea_floor_depth_below_sea_level|sea_floor_depth",
		p01: "MBAN",
	},
	{
		Quantity: Quantity{Role: Depth},
		names:    "depth|tiefe|profondeur|profundidad|dep|deph|deps|depsm|ctddepth|depthwater|depthbelowsurface|depthbelowseasurface",
		extras:   "sample|ctd|u|" + metres,
		cf:       "depth|depth_below_geoid",
		p01:      "DEPH|ADEP",
	},
	{
		Quantity: Quantity{Depth, Pressure},
		names:    "pressure|druck|pres|press|prs|ctdprs|prdm|prsm|prm|pr50m|pr|p|seapressure",
		extras:   seawater + decibars,
		cf:       "sea_water_pressure|sea_water_pressure_due_to_sea_water",
		p01:      "PRESPR|PRESPS",
	},
	{
		Quantity: Quantity{Role: Latitude},
		names:    "latitude|lat",
		extras:   "n|north|y|" + degrees,
		cf:       "latitude",
		p01:      "ALAT",
	},
	{
		Quantity: Quantity{Role: Longitude},
		names:    "longitude|lon|long|lng",
		extras:   "e|east|x|" + degrees,
		cf:       "longitude",
		p01:      "ALON",
	},
	{
		Quantity: Quantity{Role: Easting},
		names:    "easting|eastings|utmx|utme|xutm|xcoord|coordx|xloc|rechtswert|east|x|e",
		extras:   mapWords + "x|" + metres,
		cf:       "projection_x_coordinate",
	},
	{
		Quantity: Quantity{Role: Northing},
		names:    "northing|northings|utmy|utmn|yutm|ycoord|coordy|yloc|hochwert|north|y|n",
		extras:   mapWords + "y|" + metres,
		cf:       "projection_y_coordinate",
	},
	{Quantity: Quantity{Role: Station}, names: "station|stn|sta|stnnbr|site|profile|cast", extras: stationExtras},
	{
		Quantity: Quantity{Role: Date},
		names:    "date|datetime|timestamp|time|datum|年月日|日付",
		extras:   "utc|iso|sample|sampling|obs|yyyy|mm|dd|yyyymmdd",
	},
	{Quantity: Quantity{Role: Year}, names: "year|yr|yyyy|年"},
}

const (
	seawater      = "sea|water|seawater|ctd|adjusted|"
	stationExtras = "id|no|nr|num|number|name|code|label"
	// gridWords name a map's grid, and mapWords anything that may stand beside one of its coordinates.
	gridWords  = "utm|mga|bng|osgb|nztm|rd|lambert|proj|projected|coord|coordinate|collar|"
	mapWords   = gridWords + "point|pos|position|loc|location|grid|map|local|wgs84|nad83|nad27|gda94|"
	idWords    = "id|index|idx|row|rowid|rownum|uuid|fid|objectid|unnamed|no|nr|number"
	adminWords = "fold|split|cruise|expocode|flag|flags|qc|qf|qv|quality|source|castno|sampno|btlnbr|edmo|" +
		"attributes|originator"
	adminNames = "platformnumber|platformtype|cyclenumber|datamode|scan|nbin|nbf"
	// spareNames are of second sensors and bottle samples, which yield to the main sensor.
	spareNames = "salnty|sal11|t190c|t190|t168c|t168|potemp190c|potemp168c|c1sm|c1mscm|c1uscm|sigmaé11|sigma211|sigma411|" +
		"t3890c|t3868c"
)

// Named returns what a column's name and unit say that it holds. A unit
// beside the name overrules one within it.
func Named(name, unit string) Quantity {
	name, _, _ = strings.Cut(name, ":METAVAR") // ODV's note of a column's type
	if seaBirdAside.MatchString(name) {
		return Quantity{}
	}
	t := splitTitle(name)
	units := withoutBlanks(nameWords(unit))
	if len(units) > 0 || strings.Contains(unit, "%") {
		t.unit = unit
	}
	if t.unit != "" {
		q := wordsQuantity(t.stem, nil)
		standard := standardUnit(q)
		switch u := unitFor(t.unit, standard); {
		case u != nil && u.name == standard:
			return q
		case q.Kind == Reference && isGramsPerKilogram(t.unit):
			return q
		case q.Role == Salinity && isGramsPerKilogram(t.unit):
			return Quantity{Salinity, Absolute}
		case q.Role == Salinity && !suitsSalinity(t.unit), standard != "" && isForeign(t.unit):
			return Quantity{}
		}
	}
	// Conductivity comes in units too close to tell apart by its values.
	words := nameWords(name)
	if q := wordsQuantity(words, units); q.Role != None && q.Role != Conductivity {
		return q
	}
	if IsIDName(name) || phrase.OneOf(strings.Join(words, ""), adminNames) ||
		hasWord(words, adminWords) {
		return Quantity{Role: Identifier}
	}
	return Quantity{}
}

// hasWord reports whether one of the words is in a list that is separated by bars.
func hasWord(words []string, list string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return phrase.OneOf(w, list) })
}

// withoutBlanks drops the words that stand for no unit.
func withoutBlanks(words []string) []string {
	return slices.DeleteFunc(words, func(w string) bool { return phrase.OneOf(w, "none|na|unit|units") })
}

// wordsQuantity returns the first meaning of a name's words that its unit's words allow.
func wordsQuantity(words, units []string) Quantity {
	isCode := len(words) == 1 && codeName.MatchString(words[0])
	for _, m := range meanings {
		if isCode && m.hasCode(words[0]) {
			m.names = words[0]
		}
		anyUnit := !m.HasUnit() && standardUnit(m.Quantity) == ""
		if m.matches(words) && (anyUnit || m.matches(slices.Concat(words, units))) {
			return m.Quantity
		}
	}
	return Quantity{}
}

// matches reports whether some run of the words is a name, and the rest are extras.
func (m meaning) matches(words []string) bool {
	const mostWords = 10
	if len(words) > mostWords {
		return false
	}
	needed := func(w string) bool { return !phrase.OneOf(w, m.extras) }
	for from := range words {
		for to := from + 1; to <= len(words); to++ {
			if phrase.OneOf(strings.Join(words[from:to], ""), m.names) && !slices.ContainsFunc(words[to:], needed) {
				return true
			}
		}
		if needed(words[from]) {
			break
		}
	}
	return false
}

// IsIDName reports whether a name is that of a row's or a sample's number.
func IsIDName(name string) bool {
	words := nameWords(name)
	if len(words) == 0 {
		return name == "#"
	}
	return words[0] == "unnamed" || words[len(words)-1] == "id" || len(words) == 1 && phrase.OneOf(words[0], idWords) ||
		len(words) == 2 && phrase.OneOf(words[0], "row|sample|record|bottle") && phrase.OneOf(words[1], idWords)
}

// IsUnit reports whether text spells a unit.
func IsUnit(text string) bool {
	words := nameWords(strings.ToLower(text))
	if len(words) == 0 {
		return strings.ContainsAny(text, "°%‰")
	}
	if phrase.OneOf(text, "S|H|D|G|M|Day|Days") { // likelier as names
		return false
	}
	return !notation.IsNumber([]byte(words[0])) && phrase.OneOf(words[0],
		celsius+"|"+salinityUnits+"|"+metres+"|"+decibars+"|"+otherUnits)
}

// nameWords splits a name into lower-case words, at punctuation and before a
// capital that follows a small letter.
func nameWords(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range strings.ReplaceAll(name, "dBar", "dbar") {
		r = notation.ASCIIForm(r)
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		previous = r
		switch {
		case r == '℉':
			spaced.WriteString(" f")
		case r != 'º' && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			spaced.WriteRune(unicode.ToLower(r))
		default:
			spaced.WriteByte(' ')
		}
	}
	return strings.Fields(spaced.String())
}

// IsDressedNumber reports whether word is a number with something around it,
// such as (1.5), <0.1, 1.5- or 30 m.
func IsDressedNumber(word string) bool {
	if i := strings.IndexAny(word, " °%"); i > 0 && (word[i] != ' ' || IsUnit(word[i+1:])) {
		word = word[:i]
	}
	return notation.IsNumber([]byte(strings.Trim(word, "()<>~-* ")))
}

// IsPressureUnit reports whether text spells decibars, in which a depth is a pressure.
func IsPressureUnit(text string) bool { return phrase.OneOf(strings.ToLower(text), decibars) }

// IsDepthUnit reports whether text spells a unit in which a grid may give its depths.
func IsDepthUnit(text string) bool {
	length := unitFor(text, unitMetres)
	return IsPressureUnit(text) || length != nil && length.standard == unitMetres
}
