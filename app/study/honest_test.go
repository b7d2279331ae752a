package study_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/ml"
	"ecotone/ml/mltest"
	"ecotone/ml/table"
)

const (
	clumpCount = 60
	clumpRows  = 12
	chance     = 1.0 / 3
)

// clumpings are ways to mark the clump of a row, given its number and its place in the clump.
// Each returns the cells of columns whose names mean nothing.
var clumpings = map[string]struct {
	ordered bool // only the order of the file tells the clumps
	tight   bool // only their likeness does
	cells   func(clump, member int) string
}{
	"text":     {cells: func(c, _ int) string { return fmt.Sprintf("k%c%c", 'a'+c/26, 'a'+c%26) }},
	"numbers":  {cells: func(c, _ int) string { return fmt.Sprint(100 + c*37%101) }},
	"stems":    {cells: func(c, m int) string { return fmt.Sprintf("Q%d-%02d", c, m) }},
	"dates":    {cells: func(c, m int) string { return table.Time(float64(19000 + c*clumpRows + m)).Format("2006-01-02") }},
	"counter":  {cells: func(c, m int) string { return fmt.Sprint(c*clumpRows + m) }},
	"position": {cells: func(c, _ int) string { return fmt.Sprintf("%.3f,%.3f", math.Sin(float64(c)), math.Cos(7*float64(c))) }},
	"grid":     {cells: func(c, m int) string { return fmt.Sprintf("%d,%d", c%8*10+m%4, c/8*10+m/4) }},
	"nothing":  {tight: true, cells: func(int, int) string { return "7" }},
	"order":    {ordered: true, cells: func(int, int) string { return "7" }},
}

// clumpedTable generates clumps of like rows, each of one class. The signal is how far the class moves the features.
func clumpedTable(random *rand.Rand, clumping string, signal float64) string {
	way := clumpings[clumping]
	spread := 0.1
	if way.tight {
		spread = 0.02
	}
	var lines []string
	for clump := range clumpCount {
		class := random.IntN(3)
		centre := []float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
		centre[class] += signal
		for member := range clumpRows {
			line := fmt.Sprintf("%c,%s", 'A'+class, way.cells(clump, member))
			for _, v := range centre {
				line += fmt.Sprintf(",%.4f", v+spread*random.NormFloat64())
			}
			lines = append(lines, line)
		}
	}
	if !way.ordered {
		random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	}
	header := "Class"
	for range strings.Count(lines[0], ",") {
		header += fmt.Sprintf(",q%c%c%c", 'a'+random.IntN(26), 'a'+random.IntN(26), 'a'+random.IntN(26))
	}
	return header + "\n" + strings.Join(lines, "\n")
}

func board(t *testing.T, s *study.Study) (*study.Leaderboard, study.Standing) {
	t.Helper()
	b := mltest.Must(s.Leaderboard(t.Context()))
	return b, b.Standings[mltest.Must(b.Best())]
}

func TestClumpsWithNoSignalScoreNearChanceAndASignalKeepsItsScore(t *testing.T) {
	for clumping := range clumpings {
		for seed := range uint64(3) {
			random := rand.New(rand.NewPCG(seed, 9))
			b, best := board(t, studytest.FromText(t, clumpedTable(random, clumping, 0)))
			if best.Accuracy > chance+0.22 { // three standard errors of 60 clumps, and the luck of the better model
				t.Errorf("%s %d: noise scores %.2f in %s", clumping, seed, best.Accuracy, b.Split.How)
			}
			b, best = board(t, studytest.FromText(t, clumpedTable(random, clumping, 6)))
			if best.Accuracy < 0.9 {
				t.Errorf("%s %d: a signal scores %.2f in %s", clumping, seed, best.Accuracy, b.Split.How)
			}
		}
	}
}

// wavy returns a smooth random field over the unit square.
func wavy(random *rand.Rand, waves float64) func(x, y float64) float64 {
	var terms [20][3]float64
	for i := range terms {
		terms[i] = [3]float64{waves * random.NormFloat64(), waves * random.NormFloat64(), 7 * random.Float64()}
	}
	return func(x, y float64) (sum float64) {
		for _, term := range terms {
			sum += math.Cos(term[0]*x + term[1]*y + term[2])
		}
		return sum
	}
}

func TestAMapOrATimeIsKnownByItsValues(t *testing.T) {
	for header, want := range map[string]string{"p,q": "blocks of", "p": "stretches of p"} {
		random := rand.New(rand.NewPCG(4, 4))
		isMap := header == "p,q"
		waves := 80.0
		if isMap {
			waves = 10
		}
		label, u, v, w := wavy(random, waves), wavy(random, waves), wavy(random, waves), wavy(random, waves)
		s := studytest.FromText(t, studytest.Lines(header+",u,v,w,Class", 1000, func(int) string {
			x, y := random.Float64(), 0.0
			place := fmt.Sprintf("%.3f", 300*x)
			if isMap {
				y = random.Float64()
				place += fmt.Sprintf(",%.3f", 900+200*y)
			}
			return fmt.Sprintf("%s,%.3f,%.3f,%.3f,%v", place, u(x, y), v(x, y), w(x, y), label(x, y) > 0)
		}))
		b, best := board(t, s)
		mltest.Holds(t, b.Split.HeldOut, want)
		if got := b.Rows.Data.Schema.Names(); !slices.Equal(got, []string{"u", "v", "w"}) || best.Accuracy > 0.68 {
			t.Errorf("%v score %.2f in %s", got, best.Accuracy, b.Split.How)
		}
	}
}

func TestMeasurementsInClustersAreNoAxes(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 5))
		centres := make([][4]float64, 2+random.IntN(30))
		for i := range centres {
			for j := range centres[i] {
				centres[i][j] = random.Float64() * 20 / float64(1+j*int(seed%3))
			}
		}
		s := studytest.FromText(t, studytest.Lines("Class,a,b,c,d", 400, func(i int) string {
			line := fmt.Sprint("k", i%len(centres))
			for _, v := range centres[i%len(centres)] {
				line += fmt.Sprintf(",%.3f", v+random.NormFloat64())
			}
			return line
		}))
		if rows := mltest.Must(s.Rows(t.Context())); rows.Data.X.Cols != 4 {
			t.Errorf("seed %d: %v", seed, rows.Notes)
		}
	}
}

// separable generates rows of three classes that two numbers tell apart, with further cells.
func separable(t *testing.T, header string, class func(i int) int, more func(i int) string) *study.Study {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	return studytest.FromText(t, studytest.Lines("Class,u,v"+header, 300, func(i int) string {
		c := class(i)
		return fmt.Sprintf("%c,%.4f,%.4f%s", 'A'+c, 5*float64(c)+random.NormFloat64(), random.NormFloat64(), more(i))
	}))
}

func inTurn(i int) int { return i % 3 }
func sorted(i int) int { return i / 100 }

func TestAFileSortedByClassIsShuffled(t *testing.T) {
	b, best := board(t, separable(t, "", sorted, func(int) string { return "" }))
	if b.Split.HeldOut != study.ShuffledRows || best.Accuracy < 0.95 {
		t.Errorf("got %.2f in %s", best.Accuracy, b.Split.How)
	}
}

func TestOneSiteToAClassIsSaidAndNotHeldOut(t *testing.T) {
	s := separable(t, ",Site", sorted, func(i int) string { return fmt.Sprint(",s", sorted(i)) })
	if _, best := board(t, s); best.Accuracy < 0.95 {
		t.Errorf("got %.2f", best.Accuracy)
	}
	mltest.Holds(t, s.Warnings(t.Context())[0], "sites would hold out whole classes (A, B and C)")
}

func TestTextThatMerelyPredictsIsAFeatureAndNoClump(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	s := separable(t, ",Rock", inTurn, func(i int) string {
		return fmt.Sprintf(",r%d", (2*inTurn(i)+random.IntN(3))%6)
	})
	b, _ := board(t, s)
	if got := b.Rows.Data.Schema.Names(); !slices.Equal(got, []string{"u", "v", "Rock"}) || b.Split.HeldOut != study.ShuffledRows {
		t.Errorf("got %v in %s", got, b.Split.How)
	}
}

func TestWhatCouldLeakIsNoFeatureAndIsNamed(t *testing.T) {
	s := separable(t, ",n,code,kin,x,y,rare,same", inTurn, func(i int) string {
		rare := ""
		if i%7 == 0 {
			rare = fmt.Sprint(i % 11)
		}
		return fmt.Sprintf(",%d,%d,w%d,%.1f,%.1f,%s,4", 500+i, 10*inTurn(i), i%6, 40.5+float64(i*i%37), 0.5+float64(i*i%41), rare)
	})
	rows := mltest.Must(s.Rows(t.Context()))
	if got := rows.Data.Schema.Names(); !slices.Equal(got, []string{"u", "v"}) {
		t.Errorf("the features are %v", got)
	}
	mltest.Holds(t, strings.Join(rows.Notes, " "), "giving the label away: code and kin.", "mostly empty: rare.",
		"running numbers: n.", "coordinates: x and y.", "constant: same.")
	named := s.Edited(func(r *recipe.Recipe) { r.Data.Features = []string{"u", "n", "same"} })
	if got := mltest.Must(named.Rows(t.Context())).Data.Schema.Names(); !slices.Equal(got, []string{"u", "n"}) {
		t.Errorf("the named features are %v", got)
	}
}

func TestEqualRowsShareAFold(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var distinct []string
	for range 100 {
		distinct = append(distinct, fmt.Sprintf("%c,%.3f,%.3f", 'A'+random.IntN(3), random.Float64(), random.Float64()))
	}
	s := studytest.FromText(t, studytest.Lines("Class,u,v,Station", 300, func(i int) string {
		return fmt.Sprint(distinct[i%100], ",", i%7)
	}))
	of := mltest.Must(s.Split(t.Context())).Folds.Of
	if !slices.Equal(of[:100], of[100:200]) || !slices.Equal(of[:100], of[200:]) {
		t.Error("copies of a row are in different folds")
	}
}

func TestGapsAreFilledWhereDroppingWouldLoseMany(t *testing.T) {
	every := func(n int) func(int) string {
		return func(i int) string {
			if i%n == 0 {
				return ","
			}
			return fmt.Sprintf(",%.2f", 30+float64(i*i%53)/10)
		}
	}
	for _, c := range []struct {
		column string
		every  int
		policy recipe.Missing
		rows   int
	}{
		{"Zn", 50, "", 294}, {"Zn", 4, "", 300}, {"Zn", 4, recipe.Drop, 225}, {"Zn", 50, recipe.Fill, 300},
		{"Salinity", 4, recipe.Fill, 225}, {"Soil (°C)", 4, recipe.Fill, 225},
	} {
		s := separable(t, ","+c.column, inTurn, every(c.every)).Edited(func(r *recipe.Recipe) { r.Data.Missing = c.policy })
		for _, s := range []*study.Study{s, studytest.Reopened(t, studytest.Trained(t, s))} {
			if b, _ := board(t, s); len(b.Rows.Source) != c.rows {
				t.Errorf("%+v: got %d rows", c, len(b.Rows.Source))
			}
		}
	}
}

func TestAPredictionSaysHowManyFeaturesWereFilled(t *testing.T) {
	s := separable(t, "", inTurn, func(int) string { return "" }).Edited(func(r *recipe.Recipe) { r.Data.Missing = recipe.Fill })
	p := mltest.Must(s.Predictor(t.Context(), mltest.Must(s.Model(t.Context(), "knn"))))
	gap := math.NaN()
	answer := mltest.Must(p.Answer(t.Context(), ml.Matrix{Rows: 3, Cols: 2, Data: []float64{0, 0, 10, gap, gap, gap}}))
	mltest.Near(t, 0, answer.Columns[slices.Index(p.Header(), study.FilledColumn)].Values, 0, 1, gap)
	if got := answer.Class; !slices.Equal(got, []int32{0, 2, -1}) {
		t.Errorf("the classes are %v", got)
	}
}

func TestTheBaselineGivesOneAnswer(t *testing.T) {
	s := separable(t, ",Station", func(i int) int { return min(i/90, 2) }, func(i int) string { return fmt.Sprint(",", i/30) })
	b, _ := board(t, s)
	mltest.Near(t, 1e-12, []float64{b.Baselines[0].Accuracy}, 0.4)
}

func TestBlocksInKilometres(t *testing.T) {
	s := separable(t, ",Easting,Northing", inTurn, func(i int) string {
		return fmt.Sprintf(",%d,%d", 500000+i%20*500, 4100000+i/20*500)
	}).Edited(func(r *recipe.Recipe) { r.Validation.BlockKm = 2 })
	if split := mltest.Must(s.Split(t.Context())); split.HeldOut != "2 km blocks" || split.Groups.Count != 5*4 {
		t.Errorf("got %d %s", split.Groups.Count, split.HeldOut)
	}
}
