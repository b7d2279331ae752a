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
	salinityUnits = "psu|pss|pss78|78|ppt|pptt|permil|1|1e|3|unitless"
	densityUnits  = "kg|m|3|m3|density|sigma|theta"
	metres        = "m|metre|metres|meter|meters"
	decibars      = "dbar|dbars|db|decibar|decibars"
	degrees       = "deg|degree|degrees|dec|decimal|dd"
	otherUnits    = "f|degf|fahrenheit|k|degk|kelvin|ft|feet|km|cm|mm|fathoms|pa|hpa|kpa|bar|mbar|mpa|psi|psia|utc|" +
		"s|h|d|day|days|kg|g|mg|l|ml|umol|µmol|mmol|percent|yyyy|n|e|w|north|east"
)

// meaning is one way that people name a quantity.
type meaning struct {
	Quantity
	names  string // each with its words run together
	extras string // words that may stand beside the name, such as its valid units
}

// meanings are tried in order. A name has a meaning only if all its words are
// accounted for, so Salinity_Flag, Air_Temperature and an unconverted Temp_F have none.
var meanings = []meaning{
	{Quantity{Role: Label}, strongLabels + "|" + weakLabels, ""},
	{
		Quantity{Role: Temperature, Kind: Potential},
		"theta|θ|ctdtpot|tpot|pottemp|potemp|potemp090c|potemp190c|potemp068c|potemp168c|potemp090|potemp190|potm|" +
			"potmcv01|ptemp|ptmp|pt|pt0|theta0|thetao|potentialtemperature|potentialtemp|temperaturepotential|pottemperature",
		seawater + celsius,
	},
	{
		Quantity{Role: Temperature, Kind: Conservative},
		"ct|conservativetemperature|conservativetemp|constemp|bigthetao",
		seawater + celsius,
	},
	{
		Quantity{Role: Temperature, Kind: InSitu},
		"temperature|température|temperatur|temperatura|temp|t|ctdtmp|ctdtemp|t090c|t090|t90|t068c|t068|t68|t190c|" +
			"t190|t168c|tv290c|temppr01|tempst01|tempcc01|temps901|sst",
		seawater + "in|situ|insitu|" + celsius,
	},
	{
		Quantity{Role: Salinity, Kind: Absolute},
		"sa|sr|absolutesalinity|salinityabsolute|abssal|asal|referencesalinity|salinitygkg|salgkg",
		seawater + "g|kg|gkg",
	},
	{
		Quantity{Role: Salinity, Kind: Practical},
		"salinity|salinité|salinidad|sal|salt|s|sp|psal|ctdsal|salnty|sal00|sal11|sss|psalst01|psalpr01|psalcc01|" +
			"psalcu01|pslt|psltzz01",
		seawater + "p|s|u|0|001|practical|" + salinityUnits,
	},
	{
		Quantity{Role: Density, Kind: Sigma0},
		"sigma0|σ0|sig0|sigmatheta|σθ|sigmaé00|sigmaé11|potentialdensityanomaly",
		seawater + densityUnits,
	},
	{Quantity{Role: Density, Kind: Sigma2}, "sigma2|σ2|sig2|sigma200|sigma211", seawater + densityUnits},
	{Quantity{Role: Density, Kind: Sigma4}, "sigma4|σ4|sig4|sigma400|sigma411", seawater + densityUnits},
	{Quantity{Role: Freezing}, "freezing|freezingpoint|freezingtemperature|tfreezing|tfreeze", seawater + celsius},
	{Quantity{Role: Conductivity}, "conductivity|cond|cndc|ctdcond|cndcst01", seawater + "electrical"},
	{
		Quantity{Role: BottomDepth},
		"bottomdepth|botdepth|depthbottom|waterdepth|seafloordepth|bottom|bathymetry|sounding",
		metres,
	},
	{Quantity{Role: Depth}, "depth|dep|deph|deps|depsm|ctddepth|dephpr01|adepzz01", "sample|ctd|" + metres},
	{
		Quantity{Role: Depth, Kind: Pressure},
		"pressure|pres|press|prs|ctdprs|prdm|prsm|prm|pr|p|prespr01",
		seawater + decibars,
	},
	{Quantity{Role: Latitude}, "latitude|lat", "n|north|" + degrees},
	{Quantity{Role: Longitude}, "longitude|lon|long|lng", "e|east|" + degrees},
	{Quantity{Role: Station}, "station|stn|sta|stnnbr|site|profile|cast", "id|no|nr|num|number|name|code"},
	{
		Quantity{Role: Date},
		"date|datetime|timestamp|time|datum|年月日|日付",
		"utc|iso|sample|sampling|obs|yyyy|mm|dd|yyyymmdd",
	},
	{Quantity{Role: Year}, "year|yr|yyyy|年", ""},
}

const (
	seawater     = "sea|water|seawater|ctd|adjusted|"
	strongLabels = "label|labels|class|classes|cls|watermass|watermasses|watertype|target|classlabel"
	weakLabels   = "species|type|category|koppen|köppen|koeppen|climate|biome|zone|days"
	idWords      = "id|index|idx|row|rowid|rownum|uuid|fid|objectid|unnamed|no|nr|number"
	adminWords   = "fold|split|cruise|expocode|flag|flags|qc|qf|qv|quality|source|castno|sampno|btlnbr|edmo|" +
		"attributes|originator"
	adminNames = "platformnumber|platformtype|cyclenumber|datamode|scan|nbin|nbf"
	// spareNames are of second sensors and bottle samples, which yield to the main sensor.
	spareNames = "salnty|sal11|t190c|t190|t168c|t168|potemp190c|potemp168c|c1sm|c1mscm|c1uscm|sigmaé11|sigma211|sigma411"
)

// Named returns what a column's name and unit say that it holds. A unit
// beside the name overrules one within it.
func Named(name, unit string) Quantity {
	name, _, _ = strings.Cut(name, ":METAVAR") // ODV's note of a column's type
	t := splitTitle(name)
	units := withoutBlanks(nameWords(unit))
	if len(units) > 0 {
		t.unit = withoutBlanks(unitWords(unit))
	}
	if u := findUnit(t.unit, ""); u != nil {
		if q := wordsQuantity(t.stem, nil); standardUnit(q) == u.name {
			return q
		}
	}
	// Conductivity comes in units too close to tell apart by its values.
	words := nameWords(name)
	if q := wordsQuantity(words, units); q.Role != None && q.Role != Conductivity {
		return q
	}
	if IsIDName(name) || phrase.OneOf(strings.Join(words, ""), adminNames) ||
		slices.ContainsFunc(words, func(w string) bool { return phrase.OneOf(w, adminWords) }) {
		return Quantity{Role: Identifier}
	}
	return Quantity{}
}

// withoutBlanks drops the words that stand for no unit.
func withoutBlanks(words []string) []string {
	return slices.DeleteFunc(words, func(w string) bool { return phrase.OneOf(w, "none|na|unit|units") })
}

// wordsQuantity returns the first meaning of a name's words that its unit's words allow.
func wordsQuantity(words, units []string) Quantity {
	for _, m := range meanings {
		if m.matches(words) && (!m.HasUnit() || m.matches(slices.Concat(words, units))) {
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
	return IsPressureUnit(text) || phrase.OneOf(strings.ToLower(text), metres+"|cm|centimeters|km")
}
