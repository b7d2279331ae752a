package document

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"ecotone/app/output"
	"ecotone/ml/mltest"
)

func TestRecoveredWorkIsSavedWhereItCameFrom(t *testing.T) {
	a, b := writeStudy(t, 1), writeStudy(t, 2)
	t.Chdir(filepath.Dir(a))
	p := newPerson(t, t.TempDir())
	p.open("study.ecotone")
	p.setK("", 9)
	p = p.crash(func(string) { t.Chdir(filepath.Dir(b)) })
	if !p.doc.Unsaved() {
		t.Error("recovered work passes for saved")
	}
	p.save()
	wantSaved(t, a, "9")
	wantSaved(t, b, "2")
	if left := mltest.Must(os.ReadDir(p.recoveryRoot)); len(left) != 0 {
		t.Errorf("%d copies remain after saving", len(left))
	}
}

func TestRecoveredWorkAsksIfItsFileHasChanged(t *testing.T) {
	path := writeStudy(t, 1)
	p := newPerson(t, t.TempDir())
	p.open(path)
	p.setK("", 9)
	p = p.crash(func(string) { mltest.OK(t, os.Rename(writeStudy(t, 2), path)) })
	p.save()
	p.answer("study.ecotone has changed", "Cancel")
	wantSaved(t, path, "2")
}

// asOldCopy rewrites a copy's description in the form that had no digest.
func asOldCopy(t *testing.T, path string) func(string) {
	return func(folder string) {
		about := fmt.Sprintf(`{"Name":"study.ecotone","Path":%q,"Saved":"2026-01-02T15:04:05Z"}`, path)
		mltest.Write(t, folder, "about.json", about)
	}
}

func TestAnOldCopyWithARelativePathAsksWhereToSave(t *testing.T) {
	a, b := writeStudy(t, 1), writeStudy(t, 2)
	p := newPerson(t, t.TempDir())
	p.open(a)
	p.setK("", 9)
	t.Chdir(filepath.Dir(b))
	p = p.crash(asOldCopy(t, "study.ecotone"))
	p.save()
	wantSaved(t, a, "1")
	if p.saveTo == nil {
		t.Fatal("Save did not ask where")
	}
	p.saveTo(a)
	p.settle()
	wantSaved(t, a, "9")
	wantSaved(t, b, "2")
}

func TestAnOldCopyWithAnAbsolutePathAsksWhetherToSave(t *testing.T) {
	path := writeStudy(t, 1)
	p := newPerson(t, t.TempDir())
	p.open(path)
	p.setK("", 9)
	p = p.crash(asOldCopy(t, path))
	p.save()
	wantSaved(t, path, "1")
	p.answer("Replace study.ecotone?", "Replace")
	wantSaved(t, path, "9")
}

func TestRecoveredWorkSparesItsDataFile(t *testing.T) {
	data := writeTable(t, t.TempDir(), 100)
	before := mltest.Read(data)
	p := newPerson(t, t.TempDir())
	p.open(data)
	for crashes := 1; crashes <= 2; crashes++ {
		p.setK("", 10+crashes)
		p = p.crash(func(string) {})
		p.save()
		if p.saveTo == nil {
			t.Fatal("Save did not ask where")
		}
		s := p.doc.Study()
		p.doc.Export(data, func(ctx context.Context) error { return output.Transformed(ctx, s, data) }, nil)
		p.settle()
		if mltest.Read(data) != before {
			t.Fatalf("the data file is overwritten after %d crashes", crashes)
		}
		mltest.Holds(t, fmt.Sprint(p.errors), "one of the input files")
	}
}

func TestTheSecondOfTwoWindowsAsksBeforeSaving(t *testing.T) {
	path, root := writeStudy(t, 1), t.TempDir()
	first, second := newPerson(t, root), newPerson(t, root)
	first.open(path)
	second.open(path)
	first.setK("", 7)
	first.save()
	second.setK("", 8)
	second.save()
	second.answer("study.ecotone has changed", "Cancel")
	wantSaved(t, path, "7")
	if !second.doc.Unsaved() {
		t.Error("work that was not written passes for saved")
	}

	second.save()
	first.setK("", 6) // while the question is open
	first.save()
	second.answer("study.ecotone has changed", "Replace")
	wantSaved(t, path, "6")
	second.answer("study.ecotone has changed", "Replace")
	wantSaved(t, path, "8")

	first.save()
	first.answer("study.ecotone has changed", "Save As…")
	other := filepath.Join(t.TempDir(), "other.ecotone")
	first.saveTo(other)
	first.settle()
	wantSaved(t, other, "6")
	wantSaved(t, path, "8")
}

func TestSavingOverOnesOwnWorkAsksNothing(t *testing.T) {
	path := writeStudy(t, 1)
	p := newPerson(t, t.TempDir())
	p.open(path)
	mltest.OK(t, os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour))) // as a program that syncs files may
	for k := 2; k <= 4; k++ {
		p.setK("", k)
		p.doc.Save() // before the last has finished
	}
	p.settle()
	wantSaved(t, path, "4")
	mltest.OK(t, os.Remove(path))
	p.save()
	wantSaved(t, path, "4")
	if p.title != "" || p.errors != nil || p.doc.Unsaved() {
		t.Errorf("asked %q, with the errors %v", p.title, p.errors)
	}
}

func TestQuittingWaitsUntilTheWorkIsSaved(t *testing.T) {
	path := writeStudy(t, 1)
	p := newPerson(t, t.TempDir())
	p.open(path)
	p.setK("", 9)
	mltest.OK(t, os.Rename(writeStudy(t, 2), path))
	quit := false
	p.Quit(func() { quit = true })
	p.answer("Save your changes?", "Save")
	if quit {
		t.Fatal("it quit with nothing saved")
	}
	p.answer("study.ecotone has changed", "Replace")
	wantSaved(t, path, "9")
	if !quit {
		t.Error("it did not quit after saving")
	}
}

// saveAs answers Save As with a path, and does not wait for the writing.
func (p *person) saveAs(path string) {
	p.doc.SaveAs()
	p.saveTo(path)
}

func TestOverlappingSavesEachWriteWhatWasAskedFor(t *testing.T) {
	path := writeStudy(t, 1)
	second, third := filepath.Join(t.TempDir(), "second.ecotone"), filepath.Join(t.TempDir(), "third.ecotone")
	p := newPerson(t, t.TempDir())
	p.open(path)
	p.setK("", 2)
	p.doc.Save()
	p.setK("", 3)
	p.saveAs(second)
	p.setK("", 4)
	p.saveAs(third)
	p.setK("", 5)
	p.save()
	wantSaved(t, path, "2")
	wantSaved(t, second, "3")
	wantSaved(t, third, "5")
	if p.title != "" || p.errors != nil || p.doc.Unsaved() {
		t.Errorf("asked %q, with the errors %v", p.title, p.errors)
	}
}

func TestAWaitingSaveWritesNoDiscardedEdits(t *testing.T) {
	path := writeStudy(t, 1)
	p := newPerson(t, t.TempDir())
	p.open(path)
	p.setK("", 2)
	p.doc.Save()
	p.setK("", 3)
	p.doc.Save()
	p.setK("", 4)
	p.Open(writeStudy(t, 9))
	p.answer("Save your changes?", "Discard")
	wantSaved(t, path, "3")
}

func TestAFailedSaveStopsOnlyTheSavesThatRestOnIt(t *testing.T) {
	path, other := writeStudy(t, 1), filepath.Join(t.TempDir(), "other.ecotone")
	p := newPerson(t, t.TempDir())
	p.open(path)
	p.setK("", 2)
	p.saveAs(filepath.Join(t.TempDir(), "no folder", "s.ecotone"))
	p.doc.Save()
	p.saveAs(other)
	p.settle()
	wantSaved(t, path, "1")
	wantSaved(t, other, "2")
	if len(p.errors) != 1 {
		t.Errorf("the errors are %v", p.errors)
	}
}

func TestQuittingWaitsForASaveThatWasAskedForMeanwhile(t *testing.T) {
	path, other := writeStudy(t, 1), filepath.Join(t.TempDir(), "other.ecotone")
	p := newPerson(t, t.TempDir())
	p.open(path)
	p.setK("", 2)
	quit := false
	p.Quit(func() {
		quit = true
		wantSaved(t, other, "2")
	})
	p.choices[len(p.choices)-1].Do() // Save
	p.saveAs(other)
	p.settle()
	if !quit {
		t.Error("it did not quit after saving")
	}
}
