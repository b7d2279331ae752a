package labels

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
)

// LacksRules says that the rules do not yet give two classes.
const LacksRules study.Lack = "the rules give fewer than two classes; add rules, or paint classes onto the section"

var rulesLabeller = study.Labeller{
	Name: recipe.ByRules, Column: "Rule", How: "rules", Divide: byRules, Names: partNames, TooFew: LacksRules,
}

// rulesSpec is the last rule that holds for each row of a sheet.
type rulesSpec struct {
	Sheet stage.Stage[*study.Sheet]
	Rules []recipe.Rule // without their names
}

func byRules(s *study.Study) stage.Stage[*study.Partition] {
	spec := rulesSpec{Sheet: s.UnlabelledStage()}
	for _, rule := range s.Recipe().Labels.ClassRules {
		rule.Name = ""
		spec.Rules = append(spec.Rules, rule)
	}
	return stage.New(spec)
}

func (r rulesSpec) Compute(ctx context.Context, c *stage.Cache) (*study.Partition, error) {
	sheet, err := r.Sheet.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	of := slices.Repeat([]int32{ml.NoClass}, sheet.Rows)
	for i, rule := range r.Rules {
		holds, err := ruleHolds(ctx, sheet, rule)
		if err != nil {
			return nil, recipe.At(fmt.Sprintf("labels.rule.%d", i), fmt.Errorf("rule %d: %w", i+1, err))
		}
		for row, held := range holds {
			if held {
				of[row] = int32(i)
			}
		}
	}
	return &study.Partition{Of: of}, nil
}

func ruleHolds(ctx context.Context, sheet *study.Sheet, rule recipe.Rule) (holds []bool, err error) {
	holds = slices.Repeat([]bool{true}, sheet.Rows)
	if rule.Where != "" {
		if holds, err = sheet.Holds(ctx, rule.Where); err != nil {
			return nil, err
		}
	}
	if len(rule.Outline) == 0 {
		return holds, nil
	}
	outline := recipe.Polygon{Points: rule.Outline}.Shape()
	middle := 0.0
	for _, corner := range outline {
		middle += corner[0] / float64(len(outline))
	}
	positions, depths, err := OnSection(ctx, sheet, rule.Along, middle)
	if err != nil {
		return nil, err
	}
	for row, inside := range outline.Holds(positions, depths) {
		holds[row] = holds[row] && inside
	}
	return holds, nil
}

// OnSection returns each row's latitude or longitude, and its depth. Longitudes are within 180° of the middle.
func OnSection(
	ctx context.Context, sheet *study.Sheet, along quantity.Role, middle float64,
) (xs, depths []float64, err error) {
	if sheet.First(along) == nil || sheet.First(quantity.Depth) == nil {
		return nil, nil, sheet.Faultf("painting needs a %s, and a depth or a pressure; give columns those roles", along)
	}
	binding, err := sheet.Bind(ml.Schema{
		{Name: string(along), Quantity: quantity.Quantity{Role: along}, Meridian: middle},
		{Name: "depth", Quantity: quantity.Quantity{Role: quantity.Depth}},
	})
	if err != nil {
		return nil, nil, err
	}
	x, err := sheet.Values(ctx, binding)
	if err != nil {
		return nil, nil, err
	}
	return x.Column(0), x.Column(1), nil
}

// describeRules states the rules, for the methods of a report.
func describeRules(rules []recipe.Rule) string {
	each := names.Of(rules, func(r recipe.Rule) string {
		text := r.Name
		if len(r.Outline) > 0 {
			text += " as outlined by hand on the section"
		}
		if r.Where != "" {
			text += " where " + r.Where
		}
		return text
	})
	return "The rules, of which a later overruled an earlier, were: " + strings.Join(slices.Compact(each), "; ") + "."
}
