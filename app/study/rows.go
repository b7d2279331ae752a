package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/ml"
	"ecotone/ml/earth"
	"ecotone/ml/parallel"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
	"ecotone/ml/transform"
)

// Rows is the part of the table that models learn from.
type Rows struct {
	Data    ml.Dataset
	Sheet   *Sheet
	Source  []int // each row's place in the sheet
	Label   string
	Classes []Class
	Notes   []string       // whole sentences on what was left out or merged
	Missing recipe.Missing // what became of rows that lack a feature
	Filled  []string       // the features whose gaps are filled, inside each fold

	// A domain may set the rest.

	Inputs   map[string]ml.Dataset // the same rows for a model that takes other columns, by its kind's Input
	HoldOut  string                // the column whose groups must be held out whole
	RankByF1 bool                  // accuracy says little
	Context  []*table.Column       // the sheet's columns without which a row means little
}

// Rows returns the rows to learn from.
func (s *Study) Rows(ctx context.Context) (*Rows, error) { return Get(ctx, s, s.styledStage()) }

// rowsSpec is the rows of a sheet that have a label and their features.
type rowsSpec struct {
	Sheet      stage.Stage[*Sheet]
	Features   FeatureChoice
	LabelNamed bool
	LabelledBy string
	Missing    recipe.Missing
	KeepCase   bool
	ClassOrder []string
	Sample     int
}

// RowsStage returns the stage of the rows, before the recipe's names and colours.
func (s *Study) RowsStage() stage.Stage[*Rows] { return s.rows }

func (s *Study) rowsStage() stage.Stage[*Rows] {
	data := s.recipe.Data
	return stage.New(rowsSpec{
		Sheet: s.sheet, Features: s.FeatureChoice(), LabelNamed: data.Label != "", LabelledBy: s.recipe.Labels.By,
		Missing: data.Missing, KeepCase: data.KeepCase, ClassOrder: data.ClassOrder, Sample: data.Sample,
	})
}

func (s rowsSpec) Compute(ctx context.Context, c *stage.Cache) (*Rows, error) {
	sheet, err := s.Sheet.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	if err := s.lacks(sheet); err != nil {
		return nil, err
	}
	r, err := s.choose(ctx, sheet)
	if err != nil {
		return nil, err
	}
	for _, d := range sheet.domains.list {
		if d.FinishRows == nil {
			continue
		}
		if err := d.FinishRows(r); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// lacks says what a sheet with fewer than two classes needs, if a labeller or a domain knows.
func (s rowsSpec) lacks(sheet *Sheet) error {
	if s.LabelNamed || sheet.hasClasses() {
		return nil
	}
	if labeller := sheet.domains.Labeller(s.LabelledBy); labeller != nil {
		if labeller.TooFew == "" {
			return nil
		}
		return labeller.TooFew
	}
	for _, d := range sheet.domains.list {
		if d.Unlabelled == nil {
			continue
		}
		if err := d.Unlabelled(sheet); err != nil {
			return sheet.Fault(err)
		}
	}
	return nil
}

// choose gathers the rows with the features that are asked for, or with those that seem safe.
func (s rowsSpec) choose(ctx context.Context, sheet *Sheet) (*Rows, error) {
	left := omissions{}
	columns, err := s.Features.choose(sheet, left)
	if err != nil {
		return nil, err
	}
	r, err := s.gather(ctx, sheet, columns)
	if err != nil {
		return nil, err
	}
	if _, guessed, _ := s.Features.asked(sheet); guessed {
		codes, err := r.clumpingCodes(ctx)
		if err != nil {
			return nil, err
		}
		if len(codes) > 0 && len(codes) < len(columns) {
			left[asClumps] = codes
			isCodes := func(j int) bool { return slices.Contains(codes, sheet.Columns[j].Name) }
			columns = slices.DeleteFunc(columns, isCodes)
			if r, err = s.gather(ctx, sheet, columns); err != nil {
				return nil, err
			}
		}
	}
	r.Notes = append(r.Notes, left.notes()...)
	return r, nil
}

func (s rowsSpec) gather(ctx context.Context, sheet *Sheet, columns []int) (r *Rows, err error) {
	label := sheet.First(quantity.Label)
	if label == nil {
		return nil, sheet.Fault(LacksLabel)
	}
	r = &Rows{Sheet: sheet, Label: label.Name}
	if labeller := sheet.domains.Labeller(s.LabelledBy); labeller != nil {
		r.note("The labels were made by %s, so scores measure only how well a model repeats them.", labeller.How)
	}
	values := make([][]float64, len(columns))
	r.Data.Schema = make(ml.Schema, len(columns))
	err = parallel.For(ctx, len(columns), func(i int) (err error) {
		r.Data.Schema[i], values[i], err = sheet.feature(columns[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	codes, levels := label.Categories()
	r.keep(codes, values, s.Missing)
	if len(r.Source) == 0 {
		return nil, sheet.Faultf("no row has both a label and every feature")
	}
	r.Data.X, err = ml.FromColumnsAt(ctx, values, r.Source)
	if err != nil {
		return nil, err
	}
	if err := r.nameClasses(take(codes, r.Source), levels, s.KeepCase); err != nil {
		return nil, sheet.Fault(err)
	}
	if sheet.Origin == nil { // a domain's classes keep the order that it gave them
		r.putFirst(s.ClassOrder)
	}
	r.keepSample(s.Sample)
	return r, nil
}

func (r *Rows) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// hasClasses reports whether a column is the label and has more than one value.
func (s *Sheet) hasClasses() bool {
	label := s.First(quantity.Label)
	if label == nil {
		return false
	}
	_, levels := label.Categories()
	return len(levels) > 1
}

// DataFor returns the rows as a kind of model takes them. With no other input to give, it refuses the features itself.
func (r *Rows) DataFor(kind *ml.ModelKind) ml.Dataset {
	if other, ok := r.Inputs[kind.Input]; ok {
		return other
	}
	return r.Data
}

// completed returns the steps with any that fill the rows' gaps and encode their text.
func (r *Rows) completed(steps []ml.Step) []ml.Step {
	return transform.Complete(steps, r.Data.Schema, r.Filled)
}

// Places returns each row's position.
func (r *Rows) Places() ([]earth.Place, error) {
	latitudes, err1 := r.Sheet.Numbers(r.Sheet.First(quantity.Latitude))
	longitudes, err2 := r.Sheet.Numbers(r.Sheet.First(quantity.Longitude))
	if err := cmp.Or(err1, err2); err != nil {
		return nil, err
	}
	if latitudes == nil || longitudes == nil {
		return nil, r.Sheet.Fault(LacksPlaces)
	}
	places := make([]earth.Place, len(r.Source))
	for i, row := range r.Source {
		places[i] = earth.Place{Latitude: latitudes[row], Longitude: longitudes[row]}
	}
	return places, nil
}

// take returns the values at the given rows.
func take[T any](values []T, rows []int) []T {
	taken := make([]T, len(rows))
	for i, row := range rows {
		taken[i] = values[row]
	}
	return taken
}
