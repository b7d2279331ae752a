package document

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/read"
)

func openTable(t *testing.T, rows int) *person {
	t.Helper()
	p := newPerson(t, t.TempDir())
	p.open(writeTable(t, t.TempDir(), rows))
	return p
}

func TestAStudyShowsBeforeItsFoldsAreChosen(t *testing.T) {
	p := newPerson(t, t.TempDir())
	p.Open(writeTable(t, t.TempDir(), 50))
	p.until(func() bool { return p.doc != nil })
	first := p.doc.Facts()
	p.settle()
	if first.Rows == nil || first.Split != nil || p.doc.Facts().Split == nil {
		t.Errorf("the first facts are %+v, and the last %+v", first, p.doc.Facts())
	}
}

func TestUndoAndRedoFollowAPlainList(t *testing.T) {
	p := openTable(t, 50)
	random := rand.New(rand.NewPCG(1, 2))
	versions, at := []string{"5"}, 0
	for k := 10; k < 100; k++ {
		switch random.IntN(3) {
		case 0:
			p.setK("", k)
			at++
			versions = append(versions[:at], strconv.Itoa(k))
		case 1:
			p.doc.Undo()
			at = max(at-1, 0)
		case 2:
			p.doc.Redo()
			at = min(at+1, len(versions)-1)
		}
		if got := kOf(p.doc.Study()); got != versions[at] || p.doc.Unsaved() != (at > 0) {
			t.Fatalf("at %d of %v, k is %s and unsaved is %v", at, versions, got, p.doc.Unsaved())
		}
	}
}

func TestEditsOnOneTopicAreUndoneTogether(t *testing.T) {
	p := openTable(t, 50)
	p.setK("k", 1)
	p.setK("k", 12)
	p.doc.Undo()
	if kOf(p.doc.Study()) != "5" || p.doc.CanUndo() {
		t.Errorf("one undo leaves k = %s", kOf(p.doc.Study()))
	}
}

func TestTheLastFeatureStays(t *testing.T) {
	p := openTable(t, 50)
	p.doc.SetFeatures([]string{"a"}, false)
	p.doc.SetFeatures([]string{"b"}, false)
	p.settle()
	if got := p.doc.Facts().Features; !slices.Equal(got, []string{"b"}) {
		t.Errorf("the features are %v", got)
	}
}

func TestASelectionLastsAsLongAsItsRows(t *testing.T) {
	p := openTable(t, 50)
	picked := make([]bool, 50)
	p.doc.Select(view.Select(p.doc.Facts().Sheet, picked))
	if p.doc.Selection() != nil {
		t.Error("no rows count as a selection")
	}
	picked[3] = true
	p.doc.Select(view.Select(p.doc.Facts().Sheet, picked))
	p.setK("", 3)
	if p.doc.Selection() == nil {
		t.Error("a new k clears the selection")
	}
	other := writeTable(t, t.TempDir(), 50)
	p.doc.Edit("", func(r *recipe.Recipe) { r.Data.File = other })
	if p.doc.Selection() != nil {
		t.Error("the selection moves to another file's rows")
	}
}

func TestAnEditDuringOpeningIsNotLost(t *testing.T) {
	p := openTable(t, 50)
	p.Open(writeStudy(t, 2))
	p.setK("", 9)
	p.settle()
	p.answer("Save your changes?", "Cancel")
	if got := kOf(p.doc.Study()); got != "9" {
		t.Errorf("k is %s", got)
	}
}

func TestAttachingTakesOnlyWhatCanBeRead(t *testing.T) {
	p := openTable(t, 50)
	folder := t.TempDir()
	t.Chdir(folder)
	attached := 0
	to := Attachment{
		Key: "transect",
		Put: func(r *recipe.Recipe, source recipe.Source) {
			*ocean.Transect.In(r) = ocean.TransectTable{Source: source}
		},
		Done: func() { attached++ },
	}
	p.Attach(recipe.Source{File: "points.csv"}, to)
	p.settle()
	if p.retry == nil || p.doc.Unsaved() {
		t.Fatal("a missing file was attached")
	}
	path := writeTable(t, folder, 20)
	p.retry(read.Options{})
	p.settle()
	if got := ocean.Transect.Of(p.doc.Recipe()).File; got != path || attached != 1 {
		t.Errorf("%q was attached %d times", got, attached)
	}
}

func TestLatestRunsOneJobAtATimeAndSkipsToTheLast(t *testing.T) {
	p := newPerson(t, t.TempDir())
	var lane Latest
	var ran, shown []int
	for i := range 5 {
		work := func() int {
			ran = append(ran, i)
			return i
		}
		StartLatest(p.Jobs, &lane, work, func(result int, _ error) { shown = append(shown, result) })
	}
	p.settle()
	if !slices.Equal(ran, []int{0, 4}) || !slices.Equal(shown, []int{4}) {
		t.Errorf("ran %v and showed %v", ran, shown)
	}
}
