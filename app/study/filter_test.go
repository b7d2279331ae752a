package study_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/app/domain"
	"ecotone/app/output"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/app/view"
	"ecotone/ml/mltest"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

const rockHeader = "Class,Station,Nb,Y,Site"

// rock is a generated row. Nb / Y is 1, 2 or 3, as the class is a, b or c.
func rock(i int) string {
	y := 10 + i
	return fmt.Sprintf("%c,%d,%d,%d,%s", 'a'+i%3, i/6, y*(1+i%3), y, []string{"north", "south"}[i%2])
}

func rocks(t *testing.T) *study.Study {
	return studytest.FromText(t, studytest.Lines(rockHeader, 60, rock))
}

func cells(t *testing.T, s *study.Study, column string) []string {
	t.Helper()
	sheet := mltest.Must(s.Sheet(t.Context()))
	return texts(sheet.Columns[mltest.Must(sheet.Find(column))], sheet.Rows)
}

func texts(c *table.Column, rows int) (all []string) {
	for row := range rows {
		all = append(all, c.Text(row))
	}
	return all
}

func narrowed(t *testing.T, s *study.Study, keep bool, picked func(row int) bool) *study.Study {
	t.Helper()
	rows := view.Where(mltest.Must(s.Sheet(t.Context())).Rows, picked)
	filter := mltest.Must(s.Narrowed(t.Context(), recipe.DataSource, study.Picked{Rows: rows}, keep))
	return s.Edited(func(r *recipe.Recipe) { r.Data.Filter = filter })
}

func withRatio(r *recipe.Recipe) {
	r.Data.Columns = []recipe.Column{
		{Name: "NbY", Formula: "Nb / Y"},
		{Name: "Side", Formula: `Site == "north" ? "N" : "S"`},
		{Name: "Twice", Formula: `Side == "?" ? 0 : 2 * NbY`},
	}
	r.Data.Features = []string{"Twice"}
}

func TestTheSheetHasOnlyTheChosenRows(t *testing.T) {
	whole := rocks(t)
	s := whole.Edited(func(r *recipe.Recipe) {
		withRatio(r)
		r.Data.Where = `NbY < 3 and Site == "north" and Y < 20`
	})
	if got := cells(t, s, "Y"); !slices.Equal(got, []string{"10", "14", "16"}) {
		t.Errorf("the rows have Y = %v", got)
	}
	sheet := mltest.Must(s.Sheet(t.Context()))
	if sheet.FileRow(1) != 4 || sheet.ID != s.SheetID() || sheet.ID == whole.SheetID() {
		t.Errorf("the second row is row %d of the file, or the sheet's ID is wrong", sheet.FileRow(1))
	}
	mltest.Holds(t, sheet.Notes[0], "leaves out 57 of 60 rows")
	none := whole.Edited(func(r *recipe.Recipe) { r.Data.Where = "Y < 0" })
	mltest.Refused(t, mltest.Err(none.Sheet(t.Context())), "no row passes")
}

func TestAFilterCanNameADerivedQuantity(t *testing.T) {
	s := studytest.Waters().Edited(func(r *recipe.Recipe) { r.Data.Where = "sigma0 > 27.5" })
	sheet := mltest.Must(s.Sheet(t.Context()))
	if dense := mltest.Must(sheet.Holds(t.Context(), "Sigma0 > 27.5")); slices.Contains(dense, false) {
		t.Error("a light row is left")
	}
	if all := mltest.Must(s.File(t.Context(), recipe.DataSource)); all.Rows == sheet.Rows {
		t.Error("no row is left out")
	}
}

func TestFaultsNameTheLineOfTheRecipe(t *testing.T) {
	for text, want := range map[string]string{
		"where = 'x = 1'":    "line 3: the filter: at character 3",
		"where = 'Salt > 1'": `line 3: the filter: at character 1 (▸Salt > 1): unknown column "Salt"`,

		"[[data.column]]\nname = 'Y'\nformula = '1'":             "line 5: there is a column called Y",
		"[[data.column]]\nname = 'Z'\nformula = 'Z + 1'":         `line 5: the formula of Z: at character 1`,
		"[[data.exclude]]\ncolumns = ['Y']\nrows = [['1', '2']]": "line 3: a list of rows needs",
		"[data.merge]\nab = ['a', 'b']\nbc = ['B', 'c']":         "line 3: B is merged into both",
	} {
		folder := t.TempDir()
		mltest.Write(t, folder, "rocks.csv", studytest.Lines(rockHeader, 60, rock))
		s, err := studytest.Open(mltest.Write(t, folder, "r.toml", "[data]\nfile = 'rocks.csv'\n"+text))
		if err == nil {
			_, err = s.Sheet(t.Context())
		}
		mltest.Refused(t, err, want)
	}
}

func TestAnExclusionFollowsItsRowsAndHitsNoOthers(t *testing.T) {
	s := narrowed(t, rocks(t), false, func(row int) bool { return row == 7 || row == 30 })
	reading := func(rows int, row func(int) string) *study.Study {
		path := mltest.Write(t, t.TempDir(), "changed.csv", studytest.Lines(rockHeader, rows, row))
		return s.Edited(func(r *recipe.Recipe) { r.Data.File = path })
	}
	longerAndReversed := reading(70, func(i int) string { return rock(69 - i) })
	ys := cells(t, longerAndReversed, "Y")
	if len(ys) != 68 || slices.Contains(ys, "17") || slices.Contains(ys, "40") {
		t.Errorf("the rows have Y = %v", ys)
	}
	gone := reading(20, rock)
	mltest.Refused(t, mltest.Err(gone.Sheet(t.Context())), "Station 5", "now has 0")
	twinned := reading(61, func(i int) string { return rock(i % 53) })
	mltest.Refused(t, mltest.Err(twinned.Sheet(t.Context())), "Station 1", "now has 2")
}

func TestNarrowingLeavesJustTheRowsThatWereMeant(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		s := rocks(t)
		for range 3 {
			before, keep := cells(t, s, "Y"), random.IntN(2) == 0
			picked := view.Where(len(before), func(row int) bool { return row == 0 || row > 1 && random.IntN(2) == 0 })
			var want []string
			for row, y := range before {
				if picked[row] == keep {
					want = append(want, y)
				}
			}
			s = narrowed(t, s, keep, func(row int) bool { return picked[row] })
			if got := cells(t, s, "Y"); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
			if len(want) < 2 {
				break
			}
		}
	}
}

func TestWholeStationsBecomeACondition(t *testing.T) {
	s := narrowed(t, rocks(t), false, func(row int) bool { return row < 12 })
	if f := s.Recipe().Data.Filter; f.Where != "not (Station in [0, 1])" || f.Exclude != nil {
		t.Errorf("the filter is %v", f)
	}
	s = narrowed(t, s, true, func(row int) bool { return row < 24 })
	if where := s.Recipe().Data.Where; where != "not (Station in [0, 1]) and 2 <= Station <= 5" {
		t.Errorf("the filter is %s", where)
	}
}

func TestChoicesLastThroughSavingAndExporting(t *testing.T) {
	s := rocks(t).Edited(withRatio).Edited(func(r *recipe.Recipe) {
		r.Data.Where = "Y > 12"
		r.Data.MergeClasses("bc", []string{"b", "c"})
	})
	s = studytest.Trained(t, narrowed(t, s, false, func(row int) bool { return row == 3 }))
	reopened, path := studytest.Reopened(t, s), filepath.Join(t.TempDir(), "again.toml")
	mltest.OK(t, output.Recipe(t.Context(), reopened, path))
	for _, other := range []*study.Study{s, reopened, mltest.Must(studytest.Open(path))} {
		rows := mltest.Must(other.Rows(t.Context()))
		if !slices.Equal(rows.ClassNames(), []string{"a", "bc"}) || !slices.Equal(rows.Data.Counts(), []int{18, 38}) {
			t.Errorf("the classes %v have %v rows", rows.ClassNames(), rows.Data.Counts())
		}
	}
	if known := studytest.Known(t, reopened); known != studytest.Everything {
		t.Errorf("the saved study has only %q", known)
	}
	widened := reopened.Edited(func(r *recipe.Recipe) { r.Data.Filter = recipe.Filter{} })
	if n := len(cells(t, widened, "Y")); n != 60 {
		t.Errorf("without its filter the saved study has %d rows", n)
	}
}

func TestMadeLabelsOfFilteredRowsAreSaved(t *testing.T) {
	s := rocks(t).Edited(func(r *recipe.Recipe) {
		r.Data.Where = "Y > 20"
		r.LabelBy(recipe.ByClusters)
	})
	if want, got := cells(t, s, "Cluster"), cells(t, studytest.Reopened(t, s), "Cluster"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNewDataGetsTheFormulasButKeepsItsRows(t *testing.T) {
	text := studytest.Lines("Class,Station,Depth (m),Y,Site", 60, rock)
	s := studytest.FromText(t, text).Edited(withRatio).Edited(func(r *recipe.Recipe) {
		r.Data.Columns[0].Formula = "`Depth (m)` / Y"
		r.Data.Where = "Y > 12"
	})
	s = studytest.Reopened(t, studytest.Trained(t, s))
	predict := func(text string) (path string, notes []string, err error) {
		input := recipe.Source{File: mltest.Write(t, t.TempDir(), "new.csv", text)}
		path = filepath.Join(t.TempDir(), "out.csv")
		tree := mltest.Must(s.Model(t.Context(), "tree"))
		result, err := output.Prediction{Model: tree, Input: recipe.Apply{Source: input}}.Write(t.Context(), s, path)
		if err != nil {
			return path, nil, err
		}
		return path, result.Notes, nil
	}
	// As numbers, these depths in feet would all give the class c.
	path, notes, err := predict("Site,Y,Depth (ft)\nnorth,1,3.3\nsouth,1,6.6\nnorth,1,9.9\nnorth,0,5\n")
	mltest.OK(t, err)
	mltest.Holds(t, strings.Join(notes, "\n"), "Twice is computed as", "Every row is classified", "Y > 12")
	out := mltest.Must(read.File(t.Context(), path, read.Options{}))
	if got := texts(out.Columns[3], out.Rows); !slices.Equal(got, []string{"a", "b", "c", ""}) {
		t.Errorf("the classes are %q", got)
	}
	_, _, err = predict("Site,Depth (m)\nnorth,3\n")
	mltest.Refused(t, err, "NbY is computed as", `unknown column "Y"`)
}

func TestAFormulaCanBeTheLabel(t *testing.T) {
	s := rocks(t).Edited(withRatio).Edited(func(r *recipe.Recipe) { r.Data.Label = "Side" })
	if got := mltest.Must(s.Rows(t.Context())).ClassNames(); !slices.Equal(got, []string{"N", "S"}) {
		t.Errorf("the classes are %v", got)
	}
}

func BenchmarkAMillionRows(b *testing.B) {
	path := mltest.Write(b, b.TempDir(), "rocks.csv", studytest.Lines(rockHeader, 1_000_000, rock))
	s := domain.Views.Studies.New(domain.Views.Studies.Grammar.New(path))
	mltest.Must(s.Sheet(b.Context()))
	edits := 0 // each differs from the last, so that none is answered from the cache
	for name, edit := range map[string]func(*recipe.Recipe){
		"filter": func(r *recipe.Recipe) {
			r.Data.Where = fmt.Sprintf(`Nb > 500 and Site == "north" and Y < %d`, 900_000+edits)
		},
		"formula": func(r *recipe.Recipe) {
			r.Data.Columns = []recipe.Column{{Name: "Z", Formula: fmt.Sprint("log10(Nb / Y) + ", edits)}}
		},
		"exclusion": func(r *recipe.Recipe) {
			rows := [][]string{strings.Split(rock(edits), ",")[1:4]}
			r.Data.Exclude = []recipe.RowList{{Columns: []string{"Station", "Nb", "Y"}, Rows: rows}}
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				edits++
				mltest.Must(s.Edited(edit).Sheet(b.Context()))
			}
		})
	}
}
