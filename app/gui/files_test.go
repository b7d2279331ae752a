package gui

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"ecotone/app/gui/chooser"
	"ecotone/app/view"
)

const rocks = "Rock\tSiO2\tMgO\nbasalt\t49,5\t7,1\nbasalt\t50,2\t6,5\nrhyolite\t73,1\t0,3\nrhyolite\t74,4\t0,2\n"

func (u *user) types(text string) {
	test.Type(u.Canvas().Focused(), text)
	u.settle()
}

func (u *user) doesNotSee(text string) {
	u.t.Helper()
	if screen := u.screen(); strings.Contains(screen, text) {
		u.t.Fatalf("the window shows %q:\n%s", text, screen)
	}
}

func TestOurDialogOpensFromTheKeyboard(t *testing.T) {
	u := newUser(t)
	if err := os.Mkdir(u.path("Été 2024"), 0o700); err != nil {
		t.Fatal(err)
	}
	first, second := u.file("Été 2024/rocks+1.TSV", rocks), u.file("Été 2024/rocks+2.tsv", rocks)
	odd := u.file("Été 2024/rocks.lab", rocks)
	opens := func(want string) {
		t.Helper()
		u.key(fyne.KeyReturn)
		if u.doc == nil || u.doc.Recipe().Data.File != want {
			t.Fatalf("%s is not open:\n%s", want, u.screen())
		}
		u.chooseFile()
		u.settle()
	}
	u.tap("Open a file…")
	u.types("été")
	u.key(fyne.KeyReturn)
	u.sees("rocks+1.TSV")
	u.doesNotSee("rocks.lab")
	u.key(fyne.KeyDown)
	u.key(fyne.KeyDown)
	opens(second)
	u.types(`"` + first + `"`)
	opens(first)
	u.types("rocks.lab")
	opens(odd)
	u.types("absent.csv")
	u.key(fyne.KeyReturn)
	u.sees("There is no " + u.path("Été 2024/absent.csv"))
	u.key(fyne.KeyEscape)

	var folder string
	u.files.chooseFolder("Choose", u.path("Été 2024"), func(path string) { folder = path })
	u.key(fyne.KeyBackspace)
	u.key(fyne.KeyReturn)
	if folder != u.folder {
		t.Errorf("the folder is %q, and not the one above", folder)
	}
}

func TestTheSystemsDialogsServeUntilTheyFail(t *testing.T) {
	u := newUser(t)
	answer, fault := u.path(samples), error(nil)
	var asked chooser.Request
	u.UseSystemDialogs(func(_ context.Context, _ any, r chooser.Request) (string, error) {
		asked = r
		return answer, fault
	})
	u.tap("Open a file…")
	u.sees("720 rows")

	precious := u.file("mine.ecotone", "earlier work")
	answer = strings.TrimSuffix(precious, filepath.Ext(precious)) // about which the system had nothing to ask
	u.doc.SaveAs()
	u.settle()
	if asked.Mode != chooser.SaveFile || asked.Name != "atlantic-samples.ecotone" {
		t.Errorf("the system was asked %+v", asked)
	}
	u.sees("Replace mine.ecotone?")
	u.tap("Cancel")

	answer = ""
	u.doc.SaveAs()
	u.settle()
	if kept, _ := os.ReadFile(precious); string(kept) != "earlier work" || u.Canvas().Overlays().Top() != nil {
		t.Fatalf("cancelling left the file as %q, and the window as\n%s", kept, u.screen())
	}

	fault = errors.New("the portal has gone")
	u.chooseFile()
	u.settle()
	u.sees(samples)
	u.sees("Type a name")
}

func TestTablesArePastedAndCopied(t *testing.T) {
	u := newUser(t)
	board := u.app.Clipboard()
	board.SetContent("a word")
	u.tap("Paste a table")
	u.sees("The clipboard holds no table")
	u.tap("Close")

	board.SetContent(strings.Replace(rocks, "MgO", "=MgO", 1))
	u.tap("Paste a table")
	u.sees("4 rows, 2 features, 2 classes")
	if folder := u.files.folder(readFolderKey); folder != u.folder {
		t.Errorf("dialogs now start in %s", folder)
	}
	u.doc.Select(view.Select(u.doc.Facts().Sheet, []bool{false, true, true, false}))
	clipboard{u.Window}.copyShown()
	u.settle()
	if want := "Rock\tSiO2\t'=MgO\nbasalt\t50.2\t6.5\nrhyolite\t73.1\t0.3\n"; board.Content() != want {
		t.Errorf("the selected rows are copied as %q", board.Content())
	}
	u.tap("Copy")
	if !strings.HasPrefix(board.Content(), "Column\tType\t") {
		t.Errorf("the columns are copied as %q", board.Content())
	}
}
