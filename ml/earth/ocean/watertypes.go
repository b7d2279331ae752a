package ocean

// WaterTypesCredit cites the source of [WaterTypes].
const WaterTypesCredit = "Emery and Meincke (1986), Global water masses: summary and review, Oceanologica Acta 9(4), 383–391"

// WaterType is the published extent of a water mass. Each range is its least and its greatest value.
type WaterType struct {
	Name, LongName string
	Depth          [2]float64 // of its layer, in metres
	Temperature    [2]float64 // °C
	Salinity       [2]float64 // practical
}

// Oceans lists the keys of [WaterTypes].
var Oceans = []string{"Atlantic", "Indian", "Pacific", "Southern"}

type span = [2]float64

var upperLayer, intermediateLayer, deepLayer = span{0, 500}, span{500, 1500}, span{1500, 11000}

// WaterTypes holds each ocean's water masses, from Table 1 of [WaterTypesCredit]. Their ranges overlap.
var WaterTypes = map[string][]WaterType{
	"Atlantic": {
		{"ENACW", "Eastern North Atlantic Central Water", upperLayer, span{8, 18}, span{35.2, 36.7}},
		{"WNACW", "Western North Atlantic Central Water", upperLayer, span{7, 20}, span{35, 36.7}},
		{"SACW", "South Atlantic Central Water", upperLayer, span{5, 18}, span{34.3, 35.8}},
		{"ASUW", "Atlantic Subarctic Upper Water", upperLayer, span{0, 4}, span{34, 35}},
		{"WASIW", "Western Atlantic Subarctic Intermediate Water", intermediateLayer, span{3, 9}, span{34, 35.1}},
		{"EASIW", "Eastern Atlantic Subarctic Intermediate Water", intermediateLayer, span{3, 9}, span{34.4, 35.3}},
		{"AAIW", "Antarctic Intermediate Water", intermediateLayer, span{2, 6}, span{33.8, 34.8}},
		{"MW", "Mediterranean Water", intermediateLayer, span{2.6, 11}, span{35, 36.2}},
		{"AIW", "Arctic Intermediate Water", intermediateLayer, span{-1.5, 3}, span{34.7, 34.9}},
		{"NADW", "North Atlantic Deep Water", deepLayer, span{1.5, 4}, span{34.8, 35}},
		{"AABW", "Antarctic Bottom Water", deepLayer, span{-0.9, 1.7}, span{34.64, 34.72}},
		{"ABW", "Arctic Bottom Water", deepLayer, span{-1.8, -0.5}, span{34.88, 34.94}},
	},
	"Indian": {
		{"ASW", "Arabian Sea Water", upperLayer, span{24, 30}, span{35.5, 36.8}},
		{"BBW", "Bengal Bay Water", upperLayer, span{25, 29}, span{28, 35}},
		{"IEW", "Indian Equatorial Water", upperLayer, span{8, 23}, span{34.6, 35}},
		{"IUW", "Indonesian Upper Water", upperLayer, span{8, 23}, span{34.4, 35}},
		{"SICW", "South Indian Central Water", upperLayer, span{8, 25}, span{34.6, 35.8}},
		{"AAIW", "Antarctic Intermediate Water", intermediateLayer, span{2, 10}, span{33.8, 34.5}},
		{"RSPGIW", "Red Sea-Persian Gulf Intermediate Water", intermediateLayer, span{5, 14}, span{34.8, 35.4}},
		{"IIW", "Indonesian Intermediate Water", intermediateLayer, span{3.5, 5.5}, span{34.6, 34.7}},
		{"CDW", "Circumpolar Deep Water", deepLayer, span{0.1, 2}, span{34.62, 34.73}},
	},
	"Pacific": {
		{"PSUW", "Pacific Subarctic Upper Water", upperLayer, span{3, 15}, span{32.6, 33.6}},
		{"WNPCW", "Western North Pacific Central Water", upperLayer, span{10, 22}, span{34.2, 35.2}},
		{"ENPCW", "Eastern North Pacific Central Water", upperLayer, span{12, 20}, span{34.2, 35}},
		{"ENPTW", "Eastern North Pacific Transition Water", upperLayer, span{11, 20}, span{33.8, 34.3}},
		{"PEW", "Pacific Equatorial Water", upperLayer, span{7, 23}, span{34.5, 36}},
		{"WSPCW", "Western South Pacific Central Water", upperLayer, span{6, 22}, span{34.5, 35.8}},
		{"ESPCW", "Eastern South Pacific Central Water", upperLayer, span{8, 24}, span{34.4, 36.4}},
		{"ESPTW", "Eastern South Pacific Transition Water", upperLayer, span{14, 20}, span{34.6, 35.2}},
		{"PSIW", "Pacific Subarctic Intermediate Water", intermediateLayer, span{5, 12}, span{33.8, 34.3}},
		{"CIW", "California Intermediate Water", intermediateLayer, span{10, 12}, span{33.9, 34.4}},
		{"ESPIW", "Eastern South Pacific Intermediate Water", intermediateLayer, span{10, 12}, span{34, 34.4}},
		{"AAIW", "Antarctic Intermediate Water", intermediateLayer, span{2, 10}, span{33.8, 34.5}},
		{"CDW", "Circumpolar Deep Water", deepLayer, span{0.1, 2}, span{34.62, 34.73}},
	},
	"Southern": {
		{"SASW", "Subantarctic Surface Water", upperLayer, span{3.2, 15}, span{34, 35.5}},
		{"AASW", "Antarctic Surface Water", upperLayer, span{-1, 1}, span{34, 34.6}},
	},
}
