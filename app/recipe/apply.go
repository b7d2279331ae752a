package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Apply is a table, a grid or a folder of rasters for the models to classify.
type Apply struct {
	Name string `toml:"name,omitempty"` // default: the file's
	Source
	// Match gives, by the name of a feature, the column that holds it, where that is not found unaided.
	Match map[string]string `toml:"match,omitempty"`
}

// Title returns the name by which figures and people know it.
func (a Apply) Title() string { return cmp.Or(a.Name, a.FileName()) }

// MaxApplied is the most files that a recipe may apply its models to.
const MaxApplied = 100

const applyPrefix = "apply."

// ApplySource returns the name, among Sources, of the i'th file to classify.
func ApplySource(i int) string { return applyPrefix + strconv.Itoa(i) }

// IsApplied reports whether a name among Sources is that of a file to classify.
func IsApplied(source string) bool { return strings.HasPrefix(source, applyPrefix) }

// AppliedTitles returns a distinct title for each file to classify.
func (r Recipe) AppliedTitles() []string {
	var titles []string
	for _, a := range r.Apply {
		title := a.Title()
		for n := 2; slices.Contains(titles, title); n++ {
			title = fmt.Sprintf("%s (%d)", a.Title(), n)
		}
		titles = append(titles, title)
	}
	return titles
}

func (r Recipe) checkApply() error {
	if len(r.Apply) > MaxApplied {
		return r.Blame(ApplySource(MaxApplied), fmt.Errorf("a recipe can classify at most %d files", MaxApplied))
	}
	for i, a := range r.Apply {
		if a.File == "" {
			return r.Blame(ApplySource(i), errors.New(`[[apply]] needs file = "…"`))
		}
		if err := checkNames(a.Name); err != nil {
			return r.Blame(ApplySource(i)+".name", err)
		}
	}
	return nil
}
