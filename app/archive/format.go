// Package archive saves studies as .ecotone files, and opens those of every released format.
// docs/study-format.md describes them.
package archive

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Format is the version of the study files that this program writes.
const Format = 2

// Extension ends the name of a saved study.
const Extension = ".ecotone"

// IsStudy reports whether a path names a saved study.
func IsStudy(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

// The members of a study file, which is a zip archive.
const (
	manifestMember = "manifest.json"
	recipeMember   = "recipe.toml"
	labelsMember   = "labels.cbor"
)

// validationFolders has the folder of the study's own scores, and then that of the shuffled ones.
var validationFolders = []string{"scores", "shuffled"}

func tableMember(source string) string  { return "tables/" + source + ".cbor" }
func modelMember(candidate int) string  { return fmt.Sprintf("models/%d.cbor", candidate) }
func schemaMember(candidate int) string { return fmt.Sprintf("schemas/%d.cbor", candidate) }
func splitMember(validation int) string { return validationFolders[validation] + "/split.cbor" }

func scoresMember(validation, candidate int) string {
	return fmt.Sprintf("%s/%d.cbor", validationFolders[validation], candidate)
}

// The structs below are the format. Their tags never change, and a new field must be one that older files can lack.

type manifest struct {
	Application string   `json:"application"`
	Format      int      `json:"format"`
	Members     []string `json:"members"`
	Classes     []string `json:"classes,omitempty"` // in the order that models number them
	// RecipeSHA256 is the digest of the recipe that the results belong to. Format 1 has none.
	RecipeSHA256 string `json:"recipe_sha256,omitempty"`
}

type storedTable struct {
	Name       string           `cbor:"Name"`
	Rows       int              `cbor:"Rows"`
	Columns    []storedColumn   `cbor:"Columns"`
	Format     storedFormat     `cbor:"Format"`
	Notes      []string         `cbor:"Notes"`
	Quantities []storedQuantity `cbor:"Quantities"`
}

type storedColumn struct {
	Name       string          `cbor:"Name"`
	Type       string          `cbor:"Type"`
	Values     packed[float64] `cbor:"Values"`
	Codes      []int32         `cbor:"Codes"`
	Levels     []string        `cbor:"Levels"`
	Unit       string          `cbor:"Unit"`
	StatedUnit string          `cbor:"StatedUnit"`
	Holds      storedQuantity  `cbor:"Holds"`
	Flagged    int             `cbor:"Flagged"`
	Strays     []storedStray   `cbor:"Strays"`
	Flaw       string          `cbor:"Flaw"`
	Spellings  []string        `cbor:"Spellings,omitempty"`
	Spelled    []int32         `cbor:"Spelled,omitempty"`
}

type storedStray struct {
	Row  int    `cbor:"Row"`
	Word string `cbor:"Word"`
}

type storedFormat struct {
	Name       string   `cbor:"Name"`
	Container  string   `cbor:"Container"`
	Encoding   string   `cbor:"Encoding"`
	Separator  string   `cbor:"Separator"`
	Decimal    string   `cbor:"Decimal"`
	HeaderLine int      `cbor:"HeaderLine"`
	Sheets     []string `cbor:"Sheets"`
}

type storedQuantity struct {
	Role string `cbor:"Role"`
	Kind string `cbor:"Kind"`
}

type storedLabels struct {
	Of    []int32  `cbor:"Of"`
	Names []string `cbor:"Names,omitempty"`
}

type storedSplit struct {
	Folds storedFolds `cbor:"Folds"`
	How   string      `cbor:"How"`

	// Format 1 has none of these.
	Groups  []int32       `cbor:"Groups,omitempty"`
	HeldOut string        `cbor:"HeldOut,omitempty"`
	Trials  []storedTrial `cbor:"Trials,omitempty"`
	Notes   []string      `cbor:"Notes,omitempty"`
}

type storedTrial struct {
	HeldOut  string  `cbor:"HeldOut"`
	Accuracy float64 `cbor:"Accuracy"`
}

type storedFolds struct {
	Of      []int32 `cbor:"Of"`
	Count   int     `cbor:"Count"`
	Forward bool    `cbor:"Forward,omitempty"`
}

type storedOutcome struct {
	Predicted     []int32         `cbor:"Predicted,omitempty"`
	Probabilities packed[float32] `cbor:"Probabilities,omitempty"`
	Estimates     []float64       `cbor:"Days,omitempty"`
	Failure       string          `cbor:"Failure,omitempty"`
}

// storedVariable is one variable of a fit's schema. Format 1 has none.
type storedVariable struct {
	Name     string         `cbor:"Name"`
	Category bool           `cbor:"Category,omitempty"`
	Levels   []string       `cbor:"Levels,omitempty"`
	Quantity storedQuantity `cbor:"Quantity"`
	Unit     string         `cbor:"Unit,omitempty"`
	Meridian float64        `cbor:"Meridian,omitempty"`
	Upward   bool           `cbor:"Upward,omitempty"`

	// Formula computes the variable from Inputs, if it is not empty.
	Formula string           `cbor:"Formula,omitempty"`
	Inputs  []storedVariable `cbor:"Inputs,omitempty"`
}
