package catalog

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"ecotone/ml"
	"ecotone/ml/classify/knn"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/mltest"
	"ecotone/ml/transform"
)

// kinds is every kind that the program has.
var kinds = Standard.With(phenology.ThermalTime)

// subject is a kind under test, in a pipeline: a model alone, or a step ahead of a model that feels every change.
type subject struct {
	*ml.Declaration
	step  *ml.StepKind
	model *ml.ModelKind
}

func (s subject) pipeline(v ml.Values) ml.Pipeline {
	if s.step == nil {
		return ml.Pipeline{Model: ml.Model{Kind: s.model, Values: v}}
	}
	return ml.Pipeline{Steps: []ml.Step{{Kind: s.step, Values: v}}, Model: ml.Model{Kind: knn.Kind, Values: ml.Values{"weights": "distance"}}}
}

func (s subject) fit(t *testing.T, d ml.Dataset, v ml.Values) *ml.Fitted {
	t.Helper()
	f, err := s.pipeline(v).Fit(t.Context(), d, seed)
	mltest.OK(t, err)
	return f
}

const seed = 7

func training() ml.Dataset { return mltest.Blobs(90, 4, 3, 1) }

// queries spans more than one block.
func queries() ml.Matrix { return mltest.Blobs(ml.BlockRows+9, 4, 3, 2).X }

func answers(t *testing.T, f *ml.Fitted, x ml.Matrix) []float64 {
	t.Helper()
	p, err := f.Probabilities(t.Context(), x)
	mltest.OK(t, err)
	return p.Data
}

// TestConformance holds every declared kind to the promises of package ml.
func TestConformance(t *testing.T) {
	var subjects []subject
	for _, k := range kinds.Steps {
		subjects = append(subjects, subject{Declaration: &k.Declaration, step: k})
	}
	for _, k := range kinds.Models {
		if k.Input == "" { // see TestSeasonalConformance
			subjects = append(subjects, subject{Declaration: &k.Declaration, model: k})
		}
	}
	checks := map[string]func(*testing.T, subject){
		"declaration": checkDeclaration, "deterministic": checkDeterministic, "cancel": checkCancel, "stored": checkStored,
		"awkward data": checkAwkwardData, "rows apart": checkRowsApart, "input kept": checkInputKept,
		"bad input": checkBadInput, "sweep": checkSweep, "damaged": checkDamaged, "learns": checkLearns,
	}
	for _, s := range subjects {
		for _, name := range slices.Sorted(maps.Keys(checks)) {
			t.Run(s.Name+"/"+name, func(t *testing.T) { checks[name](t, s) })
		}
	}
}

func checkDeclaration(t *testing.T, s subject) {
	if s.Name == "" || s.Title == "" || s.Help == "" {
		t.Error("a kind needs a name, a title and help")
	}
	taken := []string{"kind", "name", "step", "columns"}
	for _, p := range s.Params {
		if p.Title == "" || p.Help == "" || slices.Contains(taken, p.Name) || (p.Default == nil) == (p.Unset == "") {
			t.Errorf("%s needs a title, help, a free name, and either a default or a meaning when unset", p.Name)
		}
		if v, err := p.Accept(p.Default); p.Default != nil && (err != nil || v != p.Default) {
			t.Errorf("the default of %s comes back as %#v, %v", p.Name, v, err)
		}
		taken = append(taken, p.Name)
	}
	if s.step != nil {
		if mltest.Must(kinds.Step(s.Name)) != s.step {
			t.Error("another step has the name")
		}
		return
	}
	if mltest.Must(kinds.Model(s.Name)) != s.model || (s.model.Sweep == nil) != (len(s.model.Swept) == 0) {
		t.Error("a model needs a name of its own, and both Sweep and Swept or neither")
	}
	if s.pipeline(nil).Model.Effort(training().Shape()) <= 0 {
		t.Error("the effort is not positive")
	}
}

func checkLearns(t *testing.T, s subject) {
	fresh, right := mltest.Blobs(90, 4, 3, 3), 0
	v := map[string]ml.Values{
		"summary": {"channels": 4}, // the classes differ only in the order of their features
		"lstm":    {"batch": 15},   // the usual batch would take 20 steps in all
	}[s.Name]
	for i, class := range mltest.Must(s.fit(t, training(), v).Predict(t.Context(), fresh.X)).Class {
		if class == fresh.Y[i] {
			right++
		}
	}
	if right < 60 {
		t.Errorf("%d of 90 fresh rows are right, where chance gets 30", right)
	}
}

func checkDeterministic(t *testing.T, s subject) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := s.fit(t, training(), nil)
	want := answers(t, one, queries())
	runtime.GOMAXPROCS(5)
	many := s.fit(t, training(), nil)
	mltest.Near(t, 0, answers(t, many, queries()), want...)
	if !slices.Equal(mltest.Must(Marshal(one)), mltest.Must(Marshal(many))) {
		t.Error("the stored bytes depend on the number of cores")
	}
}

func checkCancel(t *testing.T, s subject) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	// The kind's own Fit is called, since a pipeline would stop before reaching it.
	d, values := training(), mltest.Must(s.Resolve(nil))
	var err error
	if s.step != nil {
		columns := mltest.Must(ml.Step{Kind: s.step}.ColumnsIn(d.Schema))
		_, err = s.step.Fit(ctx, d, columns, []ml.Values{values})
	} else {
		_, err = s.model.Fit(ctx, d, values, seed)
	}
	for _, err := range []error{err, mltest.Err(s.pipeline(nil).Fit(ctx, d, seed)), mltest.Err(s.fit(t, d, nil).Predict(ctx, d.X))} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want a cancellation", err)
		}
	}
}

// variants returns the defaults, and then one change at a time to the named parameters, as far as the kind takes it.
func (s subject) variants(names []string) []ml.Values {
	all, d := []ml.Values{{}}, training()
	seen := map[string]bool{s.pipeline(nil).Key(): true}
	for _, name := range names {
		p := mltest.Must(s.Param(name))
		tries := []any{true, false, p.Min, p.Min + 1, p.Min + 2}
		if usual, ok := p.Default.(float64); ok {
			tries = []any{usual / 2, usual * 1.2}
		}
		for _, word := range p.Words {
			tries = append(tries, word)
		}
		for _, try := range tries {
			v := ml.Values{name: try}
			pipeline := s.pipeline(v)
			if !seen[pipeline.Key()] && pipeline.Model.Check(d.Shape()) == nil && (s.step == nil || pipeline.Steps[0].Check(d) == nil) {
				all, seen[pipeline.Key()] = append(all, v), true
			}
		}
	}
	return all
}

func checkStored(t *testing.T, s subject) {
	var choices []string
	for _, p := range s.Params {
		if p.Type != ml.Float {
			choices = append(choices, p.Name)
		}
	}
	for _, v := range s.variants(choices) {
		d := training()
		if s.pipeline(v).Model.Estimates() {
			for _, class := range d.Y {
				d.Targets = append(d.Targets, ml.Target{Value: float64(cmp.Or(int(class), d.Classes))})
			}
		}
		f := s.fit(t, d, v)
		restored := mltest.Must(kinds.Unmarshal(mltest.Must(Marshal(f))))
		mltest.Near(t, 0, answers(t, restored, queries()), answers(t, f, queries())...)
		if restored.Model.Key() != f.Model.Key() || !slices.Equal(restored.Names(), f.Names()) {
			t.Errorf("%v comes back as %s with %v", v, restored.Model.Key(), restored.Names())
		}
	}
}

// isDistribution reports whether the values are shares that sum to 1.
func isDistribution(row []float64) bool {
	sum := 0.0
	for _, p := range row {
		sum += p
	}
	return slices.Min(row) >= 0 && math.Abs(sum-1) < 1e-6
}

func checkAwkwardData(t *testing.T, s subject) {
	eachRow := func(edit func(row []float64)) func(*ml.Dataset) {
		return func(d *ml.Dataset) {
			for i := range d.X.Rows {
				edit(d.X.Row(i))
			}
		}
	}
	for name, edit := range map[string]func(*ml.Dataset){
		"plain":            func(*ml.Dataset) {},
		"class of no rows": func(d *ml.Dataset) { d.Classes++ },
		"first class absent": func(d *ml.Dataset) {
			for i := range d.Y {
				d.Y[i] = max(d.Y[i], 1)
			}
		},
		"class of one row": func(d *ml.Dataset) { d.Classes, d.Y[0] = 4, 3 },
		"constant column":  eachRow(func(row []float64) { row[1] = 35.1 }),
		"repeated column":  eachRow(func(row []float64) { row[3] = row[0] }),
	} {
		d, x := training(), queries()
		edit(&d)
		copy(x.Data, d.X.Row(0))
		copy(x.Row(1), []float64{1e6, -1e6, 1e6, 0})
		for row := range slices.Chunk(answers(t, s.fit(t, d, nil), x), d.Classes) {
			if !isDistribution(row) {
				t.Fatalf("%s: got probabilities %v", name, row)
			}
		}
	}
}

func checkRowsApart(t *testing.T, s subject) {
	f, x := s.fit(t, training(), nil), queries()
	want := answers(t, f, x)
	for _, i := range []int{0, 5, x.Rows - 1} {
		mltest.Near(t, 0, answers(t, f, x.Slice(i, i+1)), want[3*i:3*i+3]...)
	}
	if s.step == transform.Fill {
		return
	}
	x.Row(2)[1] = math.NaN()
	copy(want[6:9], []float64{math.NaN(), math.NaN(), math.NaN()})
	mltest.Near(t, 0, answers(t, f, x), want...)
	if class := mltest.Must(f.Predict(t.Context(), x)).Class[2]; class != ml.NoClass {
		t.Errorf("a row with a missing value gets class %d", class)
	}
	mltest.Near(t, 0, answers(t, f, ml.NewMatrix(0, 4)))
}

func checkInputKept(t *testing.T, s subject) {
	d, x := training(), queries()
	answers(t, s.fit(t, d, nil), x)
	if fresh := training(); !slices.Equal(d.X.Data, fresh.X.Data) || !slices.Equal(d.Y, fresh.Y) ||
		!slices.Equal(d.Schema.Names(), fresh.Schema.Names()) || !slices.Equal(x.Data, queries().Data) {
		t.Error("the input was changed")
	}
}

func checkBadInput(t *testing.T, s subject) {
	for cause, edit := range map[string]func(*ml.Dataset){
		"no rows":     func(d *ml.Dataset) { *d = d.Take(nil) },
		"no features": func(d *ml.Dataset) { d.X, d.Schema = ml.NewMatrix(d.X.Rows, 0), nil },
		"missing":     func(d *ml.Dataset) { d.X.Data[5] = math.NaN() },
		"infinite":    func(d *ml.Dataset) { d.X.Data[5] = math.Inf(1) },
		"two classes": func(d *ml.Dataset) { d.Classes = 1 },
		"label":       func(d *ml.Dataset) { d.Y[0] = 3 },
		"is not 89":   func(d *ml.Dataset) { d.Y = d.Y[1:] },
	} {
		if cause == "missing" && s.step == transform.Fill {
			continue
		}
		d := training()
		edit(&d)
		mltest.Refused(t, mltest.Err(s.pipeline(nil).Fit(t.Context(), d, seed)), cause)
	}
	f := s.fit(t, training(), nil)
	mltest.Refused(t, mltest.Err(f.Predict(t.Context(), ml.NewMatrix(2, 3))), "4 features")
	mltest.Refused(t, mltest.Err(f.Predict(t.Context(), ml.Matrix{Rows: 2, Cols: 4})), "do not fill")
	for _, p := range append(slices.Clone(s.Params), ml.Param{Name: "nonsense"}) {
		for _, v := range []any{math.Nextafter(p.Min, math.Inf(-1)), 2*p.Max + 1, math.NaN(), "nonsense"} {
			mltest.Refused(t, mltest.Err(s.pipeline(ml.Values{p.Name: v}).Fit(t.Context(), training(), seed)), s.Name, p.Name)
		}
	}
}

func checkSweep(t *testing.T, s subject) {
	d, x := training(), queries().Slice(0, 40)
	if s.step != nil {
		var steps []ml.Step
		for _, v := range s.variants(s.step.Swept) {
			steps = append(steps, s.pipeline(v).Steps[0])
		}
		for i, together := range mltest.Must(ml.FitSteps(t.Context(), d, steps...)) {
			mltest.Near(t, 0, together.Apply(x).Data, mltest.Must(ml.FitSteps(t.Context(), d, steps[i]))[0].Apply(x).Data...)
		}
		return
	}
	var models []ml.Model
	var together []ml.Matrix
	for _, v := range s.variants(s.model.Swept) {
		models, together = append(models, s.pipeline(v).Model), append(together, ml.NewMatrix(x.Rows, d.Classes))
	}
	mltest.Must(ml.FitEnsemble(t.Context(), d, seed, models...))(together, x)
	for i, m := range models {
		mltest.Near(t, 0, together[i].Data, answers(t, s.fit(t, d, m.Values), x)...)
	}
}

// checkDamaged lets a changed number pass, as only a checksum can catch one, but nothing may panic.
func checkDamaged(t *testing.T, s subject) {
	whole, x := mltest.Must(Marshal(s.fit(t, training(), nil))), queries().Slice(0, 8)
	for _, edit := range []func(*storedPipeline){
		func(p *storedPipeline) { p.Classes = -1 },
		func(p *storedPipeline) { p.Features = nil },
		func(p *storedPipeline) {
			part := &p.Model
			if s.step != nil {
				part = &p.Steps[0]
			}
			part.State = mltest.Must(Encode(map[string]int{}))
		},
	} {
		var stored storedPipeline
		mltest.OK(t, Decode(whole, &stored))
		edit(&stored)
		mltest.Refused(t, mltest.Err(kinds.Unmarshal(mltest.Must(Encode(stored)))))
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range 200 {
		at := random.IntN(len(whole))
		mltest.Refused(t, mltest.Err(kinds.Unmarshal(whole[:at])))
		damaged := slices.Clone(whole)
		damaged[at] ^= 1 << random.IntN(8)
		if f, err := kinds.Unmarshal(damaged); err == nil && len(f.Schema) == x.Cols {
			answers(t, f, x)
		}
	}
}
