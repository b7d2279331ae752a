package gui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ecotone/app/document"
	"ecotone/app/gui/chooser"
	"ecotone/app/output"
	"ecotone/app/safefile"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/table"
)

// mostCopied is how many cells can go to the clipboard.
const mostCopied = 2_000_000

// clipboard moves tables to and from spreadsheets.
type clipboard struct{ w *Window }

// copyShown copies the tab's table. On the Data tab that is the data, or its selected rows.
func (c clipboard) copyShown() {
	sheet := c.w.doc.Facts().Table()
	if c.w.currentTab().name != view.DataTab || sheet == nil {
		c.w.currentTab().pane.copy()
		return
	}
	picked := c.w.doc.Selection().In(sheet)
	if picked == nil {
		c.copy(sheet.Table)
		return
	}
	work := func(ctx context.Context) (*table.Table, error) {
		return sheet.Take(ctx, pickedFirst(picked)[:view.CountOf(picked)])
	}
	document.Start(c.w.jobs, &c.w.copying, "Copying", work, func(t *table.Table, err error) {
		if c.w.showError(err); err == nil {
			c.copy(t)
		}
	})
}

func (c clipboard) copy(t *table.Table) {
	if cells := t.Rows * len(t.Columns); cells > mostCopied {
		c.w.showError(fmt.Errorf("the table has %s, and the clipboard takes %s; select or filter some rows",
			words.Count(cells, "cell"), words.Whole(mostCopied)))
		return
	}
	work := func(ctx context.Context) (string, error) { return output.Tabbed(ctx, t) }
	document.Start(c.w.jobs, &c.w.copying, "Copying", work, func(text string, err error) {
		if c.w.showError(err); err == nil {
			c.w.app.Clipboard().SetContent(text)
			c.w.status.say("Copied " + words.Count(t.Rows, "row") + ".")
		}
	})
}

// paste opens the clipboard's table, or the file that it names. A table is first kept as a file, for recipes to name.
func (c clipboard) paste() {
	text, folder := c.w.app.Clipboard().Content(), c.folder()
	work := func(context.Context) (string, error) {
		if strings.Contains(strings.TrimSpace(text), "\n") {
			return keepPasted(folder, text)
		}
		if path := chooser.Typed("", text); filepath.IsAbs(path) && exists(path) {
			return path, nil
		}
		return "", errors.New("the clipboard holds no table; copy some rows, with the names of their columns")
	}
	document.Start(c.w.jobs, &c.w.session.Opening, "Pasting", work, func(path string, err error) {
		if c.w.showError(err); err == nil {
			c.w.receive(path)
		}
	})
}

// folder returns where pasted tables are kept.
func (c clipboard) folder() string { return filepath.Join(c.w.home, "pasted") }

// keepPasted writes text to a new file in a folder, and returns its path.
func keepPasted(folder, text string) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	stem := filepath.Join(folder, "Pasted "+time.Now().Format(time.DateOnly))
	path := stem + ".txt"
	for n := 2; exists(path); n++ {
		path = fmt.Sprintf("%s (%d).txt", stem, n)
	}
	return path, safefile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
