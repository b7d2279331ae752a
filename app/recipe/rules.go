package recipe

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecotone/ml"
	"ecotone/ml/formula"
	"ecotone/ml/quantity"
)

// ByRules labels the rows by the recipe's rules.
const ByRules = "rules"

// Rule labels the rows that meet its condition and lie within its outline, as far as it has them.
// Where several rules hold a row, the last does.
type Rule struct {
	Name  string `toml:"name"`
	Where string `toml:"where,omitempty"` // a formula that is a condition
	// Outline is painted on a section. Each point is a latitude or a longitude, as Along says, and a depth in metres.
	Along   quantity.Role `toml:"along,omitempty"`
	Outline [][]float64   `toml:"outline,omitempty"`
}

// FreeRuleName returns a name for a class that no rule has.
func (l Labels) FreeRuleName() string {
	taken := map[string]bool{}
	for _, rule := range l.ClassRules {
		taken[rule.Name] = true
	}
	for n := len(taken) + 1; ; n++ {
		if name := fmt.Sprintf("Class %d", n); !taken[name] {
			return name
		}
	}
}

func (r Recipe) checkRules() error {
	if n := len(r.Labels.ClassRules); n > MaxPolygons {
		return r.Blame("labels.by", fmt.Errorf("there are %d rules, over the limit of %d", n, MaxPolygons))
	}
	for i, rule := range r.Labels.ClassRules {
		if key, err := rule.check(); err != nil {
			return r.Blame(fmt.Sprintf("labels.rule.%d.%s", i, key), err)
		}
	}
	return nil
}

// check returns what is wrong with the rule, and under which key.
func (r Rule) check() (key string, err error) {
	painted := len(r.Outline) > 0
	switch {
	case strings.TrimSpace(r.Name) == "":
		return "name", errors.New("a rule needs a name")
	case r.Where == "" && !painted:
		return "name", fmt.Errorf(`the rule for %s needs a condition, as in where = "Sigma0 > 27.5"`, r.Name)
	case painted && (len(r.Outline) < 3 || slices.ContainsFunc(r.Outline, notPair)):
		return "outline", errors.New("an outline needs three or more points, each a position and a depth")
	case painted && r.Along != quantity.Latitude && r.Along != quantity.Longitude:
		return "outline", errors.New(`an outline needs along = "latitude" or along = "longitude"`)
	}
	if r.Where != "" {
		if _, err := formula.Parse(r.Where); err != nil {
			return "where", fmt.Errorf("the rule for %s: %w", r.Name, err)
		}
	}
	return "name", checkNames(r.Name)
}

func notPair(values []float64) bool { return len(values) != 2 || !ml.Finite(values) }
