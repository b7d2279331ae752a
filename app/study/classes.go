package study

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/plots/palette"
)

// MaxClasses is the most classes that a label may have.
const MaxClasses = 500

// Class is one value of the label. It has the same colour in every figure.
type Class struct {
	Label          string // as in the data
	Name, LongName string
	Color          color.NRGBA
}

// Detail returns what the long name adds to the name: "days to go" for the class 2, which is "2 days to go".
func (c Class) Detail() string {
	if c.LongName == c.Name {
		return ""
	}
	return strings.TrimPrefix(c.LongName, c.Name+" ")
}

// ClassNames returns the name of each class.
func (r *Rows) ClassNames() []string {
	return names.Of(r.Classes, func(c Class) string { return c.Name })
}

// Colors returns the colour of each class.
func (r *Rows) Colors() []color.NRGBA {
	colors := make([]color.NRGBA, len(r.Classes))
	for i, c := range r.Classes {
		colors[i] = c.Color
	}
	return colors
}

// nameClasses numbers the labels that occur, in order of name, and sets each row's class.
func (r *Rows) nameClasses(codes []int32, levels []string, keepCase bool) error {
	counts := make([]int, len(levels))
	for _, code := range codes {
		counts[code]++
	}
	spellings := r.commonSpellings(levels, counts, keepCase)
	classes := slices.Compact(Sorted(spellings))
	classes = slices.DeleteFunc(classes, func(name string) bool { return name == "" })
	switch {
	case len(classes) == 1:
		return fmt.Errorf("the label %s has one class only, %q; a classifier needs at least two", r.Label, classes[0])
	case len(classes) > MaxClasses:
		return fmt.Errorf("the label %s has %d different values, over the limit of %d classes; "+
			"is it the right column?",
			r.Label, len(classes), MaxClasses)
	}
	for i, c := range palette.ClassColors(len(classes)) {
		r.Classes = append(r.Classes, Class{Label: classes[i], Name: classes[i], Color: c})
	}
	classOf := make([]int32, len(levels))
	for level, name := range spellings {
		classOf[level] = int32(slices.Index(classes, name))
	}
	r.Data.Y, r.Data.Classes = make([]int32, len(codes)), len(classes)
	long := r.Sheet.First(quantity.LongName)
	for row, code := range codes {
		r.Data.Y[row] = classOf[code]
		if class := &r.Classes[classOf[code]]; long != nil && class.LongName == "" {
			class.LongName = long.Text(r.Source[row])
		}
	}
	var lone []string
	for class, n := range r.Data.Counts() {
		if n == 1 {
			lone = append(lone, classes[class])
		}
	}
	if lone != nil {
		const mostNamed = 8
		named := strings.Join(lone[:min(len(lone), mostNamed)], ", ")
		if len(lone) > mostNamed {
			named += " and others"
		}
		r.note("With one row only, %s cannot be both learnt and held out, and so will score 0.", named)
	}
	return nil
}

// commonSpellings returns, for each level that has rows, its most frequent spelling in any letter case.
func (r *Rows) commonSpellings(levels []string, counts []int, keepCase bool) []string {
	fold := strings.ToLower
	if keepCase {
		fold = strings.Clone
	}
	usual := map[string]int{}
	for level, name := range levels {
		if other, ok := usual[fold(name)]; !ok || counts[level] > counts[other] {
			usual[fold(name)] = level
		}
	}
	spellings := make([]string, len(levels))
	var merged []string
	for level, name := range levels {
		if counts[level] == 0 {
			continue
		}
		spellings[level] = levels[usual[fold(name)]]
		if spellings[level] != name && len(merged) < 5 {
			merged = append(merged, fmt.Sprintf("%s as %s", name, spellings[level]))
		}
	}
	if merged != nil {
		r.note("Labels that differ only in letter case count as one class, such as %s.", strings.Join(merged, ", "))
	}
	return spellings
}

// Sorted returns the values of a column in the order that classes have.
func Sorted(levels []string) []string { return slices.SortedFunc(slices.Values(levels), byValueOrName) }

// byValueOrName puts numbers first and in their order, so that class 2 precedes class 10.
func byValueOrName(a, b string) int {
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	switch {
	case errA == nil && errB == nil:
		return cmp.Or(cmp.Compare(x, y), strings.Compare(a, b))
	case errA == nil:
		return -1
	case errB == nil:
		return 1
	}
	return strings.Compare(a, b)
}

// putFirst moves the classes with the given labels to the front, in that order. Each keeps its colour.
func (r *Rows) putFirst(labels []string) {
	place := func(c Class) int {
		if i := slices.Index(labels, c.Label); i >= 0 {
			return i
		}
		return len(labels)
	}
	before := slices.Clone(r.Classes)
	slices.SortStableFunc(r.Classes, func(a, b Class) int { return cmp.Compare(place(a), place(b)) })
	moved := make([]int32, len(before))
	for i, c := range before {
		moved[i] = int32(slices.Index(r.Classes, c))
	}
	for row, class := range r.Data.Y {
		r.Data.Y[row] = moved[class]
	}
}
