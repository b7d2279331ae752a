package leak

import (
	"math"
	"slices"

	"ecotone/ml/evaluate"
)

// fewestRows is how many values it takes to tell a pattern from chance.
const fewestRows = 20

// IsWhole reports whether all values that are not missing are whole numbers.
func IsWhole(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) && !math.IsNaN(v) })
}

// IsRunning reports whether values, in the order of their rows, number or time the rows rather than measure them.
// They do if they nearly always take the same step, or are whole numbers that never repeat where measurements would.
func IsRunning(values []float64) bool {
	values = slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	n := len(values)
	if n < fewestRows {
		return false
	}
	steps := make([]float64, n-1)
	for i := range steps {
		steps[i] = values[i+1] - values[i]
	}
	for _, usual := range []float64{steps[0], steps[n/2], steps[n-2]} {
		same := 0
		for _, step := range steps {
			if math.Abs(step-usual) < 0.02*math.Abs(usual) {
				same++
			}
		}
		if 5*same >= 4*len(steps) {
			return true
		}
	}
	if !IsWhole(values) {
		return false
	}
	if slices.Min(steps) > 0 {
		return true
	}
	slices.Sort(values)
	gaps := make([]float64, n-1)
	for i := range gaps {
		gaps[i] = values[i+1] - values[i]
	}
	slices.Sort(gaps)
	repeatsByChance := float64(n) / (2 * gaps[len(gaps)/2])
	return gaps[0] > 0 && repeatsByChance >= 10
}

// Determines reports whether rows with the same value of a nearly always have the same value of b,
// though those vary. Rows with a code below 0 are skipped.
func Determines(a, b []int32) bool {
	type pair struct{ a, b int32 }
	counts, rowsOfB := map[pair]int{}, map[int32]int{}
	rows := 0
	for row := range a {
		if a[row] >= 0 && b[row] >= 0 {
			counts[pair{a[row], b[row]}]++
			rowsOfB[b[row]]++
			rows++
		}
	}
	commonest := map[int32]int{}
	for p, n := range counts {
		commonest[p.a] = max(commonest[p.a], n)
	}
	wrong, wrongWithout := rows, rows // guesses of b, with a to go by and without
	for _, n := range commonest {
		wrong -= n
	}
	for _, n := range rowsOfB {
		wrongWithout = min(wrongWithout, rows-n)
	}
	return rows >= max(fewestRows, 4*len(commonest)) && wrongWithout > 0 && 30*wrong <= wrongWithout
}

// AreGrid reports whether two columns are the axes of a grid: each repeats its values,
// yet no two rows share both, as many would by chance if they were measurements.
func AreGrid(x, y evaluate.Groups) bool {
	const fewestSteps = 8
	if x.Count < fewestSteps || y.Count < fewestSteps {
		return false
	}
	n := float64(len(x.Of))
	byChance := sharingPairs(x) * sharingPairs(y) / (n * (n - 1) / 2)
	if byChance < 12 {
		return false
	}
	places := make([][2]int32, len(x.Of))
	for row := range places {
		places[row] = [2]int32{x.Of[row], y.Of[row]}
	}
	return evaluate.GroupsOf(places).Count == len(places)
}

// sharingPairs counts the pairs of rows that share a group.
func sharingPairs(g evaluate.Groups) float64 {
	pairs := 0.0
	for _, size := range g.Sizes() {
		pairs += float64(size) * float64(size-1) / 2
	}
	return pairs
}
