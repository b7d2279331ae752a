package seawater

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/ml/quantity"
)

// Conversion computes one quantity from the columns that a table has.
type Conversion struct {
	Inputs []int  // indices into the quantities given to Convert
	Note   string // such as "computed from pressure and latitude"; empty if the result is simply Inputs[0]
	steps  []step
}

// step applies a formula to earlier values: the inputs, then each step's result.
type step struct {
	*rule
	arguments [3]int
}

// mostValues is more than the number of quantities in the rules.
const mostValues = 18

// Apply returns the quantity, given the values of Inputs in order. It is NaN if
// any of them is, or if they are too far from seawater's for the equations to
// have an answer. Apply does not allocate, and is safe for concurrent use.
func (c *Conversion) Apply(inputs []float64) float64 {
	var values [mostValues]float64
	n := copy(values[:], inputs[:len(c.Inputs)])
	for _, s := range c.steps {
		values[n] = s.formula(values[s.arguments[0]], values[s.arguments[1]], values[s.arguments[2]])
		if math.IsInf(values[n], 0) {
			return math.NaN()
		}
		n++
	}
	return values[n-1]
}

// ApplyToColumns is Apply for each row of the inputs. A step is not repeated where its arguments are,
// as the pressure's are along each row of a grid.
func (c *Conversion) ApplyToColumns(inputs [][]float64) []float64 {
	columns := slices.Clone(inputs[:len(c.Inputs)])
	for _, s := range c.steps {
		first, second, third := columns[s.arguments[0]], columns[s.arguments[1]], columns[s.arguments[2]]
		formula, results := s.forColumn(), make([]float64, len(first))
		for row := range results {
			if above := row - 1; row > 0 &&
				first[row] == first[above] && second[row] == second[above] && third[row] == third[above] {
				results[row] = results[above]
				continue
			}
			results[row] = formula(first[row], second[row], third[row])
			if math.IsInf(results[row], 0) {
				results[row] = math.NaN()
			}
		}
		columns = append(columns, results)
	}
	return columns[len(columns)-1]
}

// Convert plans how to get want from columns that hold the quantities have. It
// uses the first column of each quantity, and the shortest route that assumes
// least. Its error says what is lacking.
func Convert(have []quantity.Quantity, want quantity.Quantity) (*Conversion, error) {
	if i := slices.Index(have, want); i >= 0 && want.Role != quantity.None {
		return &Conversion{Inputs: []int{i}}, nil
	}
	best := cheapestRules(have)
	if best[want] == nil {
		return nil, lacking(have, want)
	}
	var given, computed []quantity.Quantity
	var visit func(q quantity.Quantity)
	visit = func(q quantity.Quantity) {
		switch {
		case slices.Contains(given, q) || slices.Contains(computed, q):
		case best[q] == nil:
			given = append(given, q)
		default:
			for _, from := range best[q].from {
				visit(from)
			}
			computed = append(computed, q)
		}
	}
	visit(want)
	order := []quantity.Role{quantity.Temperature, quantity.Salinity, quantity.Conductivity, quantity.Depth, quantity.Latitude}
	slices.SortStableFunc(given, func(a, b quantity.Quantity) int {
		return cmp.Compare(slices.Index(order, a.Role), slices.Index(order, b.Role))
	})

	c := new(Conversion)
	var names []string
	for _, q := range given {
		c.Inputs, names = append(c.Inputs, slices.Index(have, q)), append(names, q.String())
	}
	c.Note = "computed from " + list(names)
	values := slices.Concat(given, computed)
	for _, q := range computed {
		s := step{rule: best[q]}
		for i := range s.arguments { // a formula ignores those after its last, which repeat that
			s.arguments[i] = slices.Index(values, best[q].from[min(i, len(best[q].from)-1)])
		}
		if c.steps = append(c.steps, s); best[q].caveat != "" {
			c.Note += ", " + best[q].caveat
		}
	}
	if want == absolute {
		c.Note += ", as reference salinity"
	}
	return c, nil
}

// cheapestRules returns the last rule of the cheapest route to each quantity
// that is not in have but can be computed.
func cheapestRules(have []quantity.Quantity) map[quantity.Quantity]*rule {
	best, costs := map[quantity.Quantity]*rule{}, map[quantity.Quantity]int{}
	for _, q := range have {
		costs[q] = 0
	}
	for improved := true; improved; {
		improved = false
		for i, r := range rules {
			total, possible := r.cost, true
			for _, from := range r.from {
				cost, ok := costs[from]
				total, possible = total+cost, possible && ok
			}
			if old, ok := costs[r.result]; possible && (!ok || total < old) {
				best[r.result], costs[r.result], improved = &rules[i], total, true
			}
		}
	}
	return best
}

// lacking returns an error that names the fewest columns that would give want.
func lacking(have []quantity.Quantity, want quantity.Quantity) error {
	usual := slices.DeleteFunc(of(inSitu, practical, pressure), func(q quantity.Quantity) bool { return q.Role == want.Role })
	var fewest []string
	for set := 1; set < 1<<len(usual); set++ {
		more, names := slices.Clone(have), []string(nil)
		for i, q := range usual {
			if set>>i&1 == 1 {
				more, names = append(more, q), append(names, needed(q, want))
			}
		}
		if cheapestRules(more)[want] != nil && (fewest == nil || len(names) < len(fewest)) {
			fewest = names
		}
	}
	if fewest == nil {
		return fmt.Errorf("no column holds %s", needed(want, want))
	}
	return fmt.Errorf("no column holds %s, and computing it needs %s", want, list(fewest))
}

// needed names q, or whatever would do as well in computing want.
func needed(q, want quantity.Quantity) string {
	switch {
	case q.Role == quantity.Depth:
		return "pressure or depth"
	case q.Role == quantity.Salinity, q.Role == quantity.Temperature && want.Role != quantity.Salinity:
		return string(q.Role)
	}
	return q.String()
}

// list joins words as "a, b and c".
func list(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
