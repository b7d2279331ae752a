package document

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"ecotone/app/archive"
	"ecotone/app/document/recovery"
	"ecotone/app/domain"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/ml/mltest"
	"ecotone/ml/read"
)

// person is a Host that a test answers for. The test's goroutine is the UI thread.
type person struct {
	*Session
	t     *testing.T
	queue chan func()
	doc   *Document

	title   string // of the question that waits for an answer
	choices []Choice
	saveTo  func(path string) // set while the question is where to save
	retry   func(read.Options)
	errors  []error
	changes int
}

// newPerson starts a session that keeps its recovery copies in root.
func newPerson(t *testing.T, root string) *person {
	p := &person{t: t, queue: make(chan func(), 1<<12)}
	p.Session = NewSession(p, root, func(f func()) { p.queue <- f })
	t.Cleanup(func() {
		p.Close()
		p.settle()
	})
	return p
}

func (p *person) Opened(d *Document)                          { p.doc = d }
func (p *person) Changed()                                    { p.changes++ }
func (p *person) Progress(string, float64)                    {}
func (p *person) UsedFile(string)                             {}
func (p *person) Say(string)                                  {}
func (p *person) Warn(_ string, err error)                    { p.ShowError(err) }
func (p *person) ShowError(err error)                         { p.errors = append(p.errors, err) }
func (p *person) AskWhereToSave(_ string, save func(string))  { p.saveTo = save }
func (p *person) Claims(recipe.Source, Facts) bool            { return false }
func (p *person) Revise(edited, _ *study.Study) *study.Study  { return edited }
func (p *person) AskAbout(title string, _ error, c ...Choice) { p.Ask(title, "", c...) }

func (p *person) AskHowToRead(_ error, _ recipe.Source, retry func(read.Options)) { p.retry = retry }

func (p *person) Ask(title, _ string, choices ...Choice) {
	p.title = title
	p.choices = choices
}

// until runs the UI thread until the condition holds.
func (p *person) until(holds func() bool) {
	p.t.Helper()
	stuck := time.After(2 * time.Minute)
	for !holds() {
		select {
		case f := <-p.queue:
			f()
		case <-stuck:
			p.t.Fatal("the session is stuck")
		}
	}
}

func (p *person) settle() {
	p.t.Helper()
	p.until(func() bool { return p.Jobs.Idle() && len(p.queue) == 0 })
}

// answer checks which question is being asked, and makes a choice.
func (p *person) answer(title, label string) {
	p.t.Helper()
	i := slices.IndexFunc(p.choices, func(c Choice) bool { return c.Label == label })
	if p.title != title || i < 0 {
		p.t.Fatalf("the question is %q with %v, not %q with %q", p.title, p.choices, title, label)
	}
	do := p.choices[i].Do
	p.Ask("", "")
	if do != nil {
		do()
	}
	p.settle()
}

func (p *person) open(path string) {
	p.Open(path)
	p.settle()
}

func (p *person) save() {
	p.doc.Save()
	p.settle()
}

// setK edits the first model, which tells one version of a study from another.
func (p *person) setK(topic string, k int) {
	p.doc.Edit(topic, func(r *recipe.Recipe) { r.Models[0].Params["k"] = k })
}

func kOf(s *study.Study) string { return fmt.Sprint(s.Recipe().Models[0].Params["k"]) }

// crash waits for the recovery copy, leaves it as a killed process would, and starts a session that brings it back.
func (p *person) crash(meanwhile func(copyFolder string)) *person {
	p.t.Helper()
	a := &p.doc.autosave
	p.until(func() bool { return a.holds == p.doc.snapshot() })
	if recovery.Abandoned(p.recoveryRoot) != nil {
		p.t.Fatal("the copy of a live session is offered to another")
	}
	a.copy.Release()
	folder := filepath.Dir(a.copy.File())
	a.copy = nil
	meanwhile(folder)

	next := newPerson(p.t, p.recoveryRoot)
	next.OfferRecovery(func() { p.t.Fatal("nothing was offered") })
	next.answer("Bring back your work?", "Bring it back")
	return next
}

// writeTable writes generated points of five classes, and returns the file's path.
func writeTable(t *testing.T, folder string, rows int) string {
	t.Helper()
	d := mltest.Blobs(rows, 2, 5, 1)
	text := []byte("a,b,class\n")
	for i, class := range d.Y {
		text = fmt.Appendf(text, "%.4f,%.4f,c%d\n", d.X.Row(i)[0], d.X.Row(i)[1], class)
	}
	return mltest.Write(t, folder, "points.csv", string(text))
}

// writeStudy saves a study as study.ecotone in a new folder, and returns its path.
func writeStudy(t *testing.T, k int) string {
	t.Helper()
	folder := t.TempDir()
	r := domain.Views.Studies.Grammar.New(writeTable(t, folder, 100))
	r.Models[0].Params["k"] = k
	path := filepath.Join(folder, "study.ecotone")
	mltest.OK(t, archive.Save(t.Context(), domain.Views.Studies.New(r), path))
	return path
}

func wantSaved(t *testing.T, path, k string) {
	t.Helper()
	if got := kOf(mltest.Must(studytest.Open(path))); got != k {
		t.Fatalf("%s has k = %s, not %s", path, got, k)
	}
}
