package notation

import (
	"strings"

	"ecotone/ml/internal/phrase"
)

// Censoring is the way in which a cell says that its value was beyond what could be measured.
type Censoring int

// The ways of censoring.
const (
	Uncensored     Censoring = iota
	BelowLimit               // <0.01
	AboveLimit               // >100
	BelowDetection           // bdl, with no limit
	NotDetected              // n.d., which also stands for "not determined"
)

var censorSigns = strings.NewReplacer(" ", "", ".", "", "_", "", "-", "")

// Censored reads a cell such as <0.01, > 100, bdl or <LOD. The limit is 0 unless the cell has one.
func (s Style) Censored(word string) (how Censoring, limit float64) {
	if len(word) > len("below the detection limit") {
		return Uncensored, 0
	}
	word = strings.Map(ASCIIForm, word)
	below, above := strings.TrimLeft(word, "<≤= "), strings.TrimLeft(word, ">≥= ")
	isBelow := strings.ContainsAny(word[:len(word)-len(below)], "<≤")
	isAbove := strings.ContainsAny(word[:len(word)-len(above)], ">≥")
	if limit, ok := s.Parse([]byte(below)); ok && isBelow && limit > 0 {
		return BelowLimit, limit
	}
	if limit, ok := s.Parse([]byte(above)); ok && isAbove {
		return AboveLimit, limit
	}
	switch bare := censorSigns.Replace(strings.ToLower(below)); {
	case phrase.OneOf(bare, "bdl|bd|bld|blod|bloq|blq|lod|loq|belowdetection|belowdetectionlimit|"+
		"belowthedetectionlimit|belowlod|belowdl|notdetected|nondetect|undetected"),
		isBelow && phrase.OneOf(bare, "|dl|ld|lq|ql|mdl|idl|lld|lloq|lor|rl|pql|det|detection|detectionlimit|nd"):
		return BelowDetection, 0
	case bare == "nd":
		return NotDetected, 0
	}
	return Uncensored, 0
}
