package quantity

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
)

// Stated is what a file says of a column, besides its name and unit. Any part may be empty.
type Stated struct {
	StandardName string // from the CF table, such as "sea_water_temperature"
	Code         string // a SeaDataNet P01 code, bare or as "SDN:P01::TEMPPR01"
	LongName     string // a description for people, such as "potential temperature"
	Positive     string // of a vertical coordinate, the way in which it grows: "up" or "down"
}

// codeName matches a column that is named by a P01 code, such as PSALST01, but not one such as Temp2019.
var codeName = regexp.MustCompile(`^[a-z]{4}([a-z]{2}0\d|[sp][69]0\d|p68\d|rtn\d|bst[x\d]|zzxx|zzzz)$`)

// asideMeasures are in the long names of what only resembles a property of the water.
const asideMeasures = "air|atmospheric|atmosphere|barometric|dew|bulb|soil|snow|ice|internal|housing|battery|board|" +
	"electronics|optode|oxygen|ph|laboratory|lab|brightness|radiative|flux|tendency|increment|count|counts|voltage|" +
	"frequency|mixed|secchi"

// fillerWords say nothing of what a long name is of.
const fillerWords = "of|the|ocean|time|averaged|average|mean|monthly|daily|annual|analyzed|analysed|objectively"

// asideCodes start the P01 codes of the air's temperature and pressure, and of an oxygen sensor's temperature.
const asideCodes = "CTMP|CDTA|CDEW|CWET|CAPH|CAPA|OXYT"

func (m meaning) hasCode(code string) bool {
	code = strings.ToUpper(code[strings.LastIndex(code, ":")+1:])
	return m.p01 != "" && slices.ContainsFunc(strings.Split(m.p01, "|"), func(start string) bool {
		return strings.HasPrefix(code, start)
	})
}

// holds returns what the file says that the column holds, if anything.
func (h Heading) holds() Quantity {
	q := h.Holds
	if q.Role == None {
		q = h.statedQuantity()
	}
	if q.Role == Salinity && isGramsPerKilogram(h.Unit) && q.Kind != Reference {
		q.Kind = Absolute
	}
	return q
}

// statedQuantity goes by a standard name, or else a code, a long name or a direction.
func (h Heading) statedQuantity() Quantity {
	s := h.Stated
	if s == (Stated{}) {
		return Quantity{}
	}
	standard := strings.ToLower(strings.TrimSpace(s.StandardName))
	for _, m := range meanings {
		if standard != "" && phrase.OneOf(standard, m.cf) || standard == "" && m.hasCode(s.Code) && !s.isDifference() {
			return m.Quantity
		}
	}
	named := wordsQuantity(splitTitle(h.Name).stem, nil)
	switch {
	case strings.HasSuffix(standard, "_flag"):
		return Quantity{Role: Identifier}
	case describedQuantity(standard).Role != None: // as where "Temperature" is called standard
		h.Stated.LongName = cmp.Or(s.LongName, standard)
	case phrase.OneOf(standard, "|height|altitude|height_above_mean_sea_level"):
	case named.HasUnit():
		return Quantity{Role: Other}
	default:
		return Quantity{}
	}
	return h.describedAs(named)
}

// describedAs returns what a long name or a direction adds to what the column's name suggests.
func (h Heading) describedAs(named Quantity) Quantity {
	s := h.Stated
	described := describedQuantity(s.LongName)
	if described.Kind == Pressure && phrase.OneOf(strings.ToLower(h.Unit), "pa|hpa|kpa|mb|mbar|millibar|millibars") {
		described = Quantity{} // it may be the air's, so the rest of the table must tell
	}
	switch {
	case named.HasUnit() && s.isAside() && described.Role == None:
		return Quantity{Role: Other}
	case !named.IsMeasured() && described.Role == None && s.Positive != "":
		return h.verticalQuantity()
	case !named.IsMeasured(), described.Role == BottomDepth:
		return described
	}
	words := nameWords(s.LongName)
	for _, q := range All() {
		isKind := hasWord(words, strings.TrimPrefix(string(q.Kind), "in-"))
		if q.Role == named.Role && (q.Role == Temperature || q.Role == Salinity) && isKind && described.Role == None {
			return q // as in "potential temperature referred to the surface"
		}
		if q == described && q.Role == named.Role && (isKind || q == named) {
			return q // a plain "temperature" says less than a name such as Theta
		}
	}
	return Quantity{}
}

// describedQuantity returns the measurement that a long name is of. What follows a comma or a bracket is a remark.
func describedQuantity(longName string) Quantity {
	subject := longName
	if remark := strings.IndexAny(longName, ",(["); remark >= 0 {
		subject = longName[:remark]
	}
	words := slices.DeleteFunc(nameWords(subject), func(w string) bool {
		return phrase.OneOf(w, fillerWords)
	})
	q := wordsQuantity(words, nil)
	if len(strings.Join(words, "")) <= 2 || hasWord(nameWords(longName), asideMeasures) ||
		!q.HasUnit() && q.Role != Latitude && q.Role != Longitude || q.Role != Density && isDifference(longName) {
		return Quantity{}
	}
	return q
}

// verticalQuantity returns what a vertical coordinate is, by its unit and its values.
func (h Heading) verticalQuantity() Quantity {
	first := ExtentOf(h.Values)
	below := strings.EqualFold(h.Stated.Positive, "down") || first.Low < 0 && first.High == 0
	length, pressure := unitFor(h.Unit, unitMetres), unitFor(h.Unit, unitDecibars)
	switch {
	case below && length != nil && length.standard == unitMetres:
		return Quantity{Role: Depth}
	case below && pressure != nil && pressure.name == unitDecibars: // levels in pascals are of the air
		return Quantity{Depth, Pressure}
	}
	return Quantity{}
}

// isAside reports whether the code or the long name is of something other than the water, or of a difference.
func (s Stated) isAside() bool {
	if (meaning{p01: asideCodes}).hasCode(s.Code) {
		return true
	}
	words := nameWords(s.LongName)
	ofSensor := hasWord(words, "temperature|temp") && hasWord(words, "pressure") &&
		!hasWord(words, "potential|reference")
	return hasWord(words, asideMeasures) || ofSensor || s.isDifference()
}

func (s Stated) isDifference() bool { return isDifference(cmp.Or(s.StandardName, s.LongName)) }

// isDifference reports whether a description is of a difference or a spread. One that is "bias-corrected" is not.
func isDifference(description string) bool {
	words := slices.DeleteFunc(nameWords(bracketed.ReplaceAllString(description, "")), func(w string) bool {
		return phrase.OneOf(w, "d|days|sum|range|change")
	})
	return hasWord(words, differenceWords) &&
		!hasWord(words, "corrected|correction|adjusted|removed|applied|with|without")
}
