package study

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"ecotone/app/safefile"
	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/progress"
	"ecotone/ml/table"
	"ecotone/ml/trust"
)

// PredictOptions says what Predict writes besides.
type PredictOptions struct {
	Probabilities bool // each class's, as P_<class>
}

// Predict writes the input's rows to a CSV file, each with the model's class, its calibrated probability,
// and whether the row is unfamiliar. All are empty where a row lacks a feature. It returns notes for the user.
func (s *Study) Predict(ctx context.Context, model *Model, input recipe.Source, output string, o PredictOptions) ([]string, error) {
	if err := checkOutput(output, append(s.Inputs(), input.File)); err != nil {
		return nil, err
	}
	rows, err := s.Rows(ctx)
	if err != nil {
		return nil, err
	}
	if model.Model.Kind.Input != "" {
		return nil, errors.New(model.Name() + " takes a whole season's weather, so it forecasts and does not classify rows; name another model, or forecast")
	}
	stream, inherited, err := s.openLike(ctx, &input)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	sheet, err := rows.Sheet.relative(stream.Head()).corrected(input.Roles)
	if err != nil {
		return nil, err
	}
	feeds, notes, err := sheet.match(rows.Features)
	if err != nil {
		return nil, err
	}
	notes = slices.Concat(inherited, sheet.Notes, notes)
	p := predictor{PredictOptions: o, model: model, classes: rows.ClassNames()}
	if p.familiarity, err = s.Familiarity(ctx); err != nil {
		return nil, err
	}
	if p.calibration, err = s.Calibration(ctx, model.Name()); err != nil {
		notes = append(notes, "Confidence is not calibrated: "+err.Error())
	}
	quiet := progress.With(ctx, nil)
	err = safefile.Write(output, func(w io.Writer) error {
		return stream.Extend(ctx, w, inputsOf(feeds), p.header(), func(batch *table.Table) ([]*table.Column, error) {
			x := make([]float64, batch.Rows*len(batch.Columns))
			for j, c := range batch.Columns {
				values, err := c.Numbers()
				if err != nil {
					return nil, err
				}
				for row, v := range values {
					x[row*len(batch.Columns)+j] = v
				}
			}
			return p.columns(quiet, featuresOf(feeds, x, batch.Rows))
		})
	})
	if err != nil {
		return nil, err
	}
	if n := int(p.unclassified.Load()); n > 0 {
		notes = append(notes, "Left with an empty label: "+Count(n, "row")+" with a missing feature.")
	}
	if n := int(p.unfamiliar.Load()); n > 0 {
		notes = append(notes, "Marked as unfamiliar: "+Count(n, "row")+" unlike any that the model was trained on.")
	}
	return notes, nil
}

// predictor works out the columns that Predict adds. It is safe for concurrent use.
type predictor struct {
	PredictOptions
	model       *Model
	classes     []string
	calibration *trust.Calibration // nil leaves the probabilities raw
	familiarity *trust.Familiarity

	unclassified, unfamiliar atomic.Int64 // rows so far
}

func (p *predictor) header() []string {
	header := []string{"Predicted", "Confidence", "Unfamiliar"}
	if p.Probabilities {
		for _, class := range p.classes {
			header = append(header, "P_"+class)
		}
	}
	return header
}

func (p *predictor) columns(ctx context.Context, x ml.Matrix) ([]*table.Column, error) {
	answer, err := p.model.Predict(ctx, x)
	if err != nil {
		return nil, err
	}
	far, err := p.familiarity.Unfamiliar(ctx, x)
	if err != nil {
		return nil, err
	}
	flags, unfamiliar := make([]int32, x.Rows), 0
	for i, class := range answer.Class {
		if class == ml.NoClass {
			flags[i] = -1
			p.unclassified.Add(1)
		} else if far[i] {
			flags[i], unfamiliar = 1, unfamiliar+1
		}
		if p.calibration != nil {
			answer.Confidence[i] = p.calibration.Confidence(answer.Confidence[i])
		}
	}
	p.unfamiliar.Add(int64(unfamiliar))
	columns := []*table.Column{
		{Type: table.Text, Codes: answer.Class, Levels: p.classes},
		probabilityColumn(answer.Confidence),
		{Type: table.Text, Codes: flags, Levels: []string{"false", "true"}},
	}
	if !p.Probabilities {
		return columns, nil
	}
	all, err := p.model.Probabilities(ctx, x)
	if err != nil {
		return nil, err
	}
	for i := 0; p.calibration != nil && i < all.Rows; i++ {
		p.calibration.Apply(all.Row(i))
	}
	for class := range p.classes {
		columns = append(columns, probabilityColumn(all.Column(class)))
	}
	return columns, nil
}

// probabilityColumn rounds the values, in place, to four decimals.
func probabilityColumn(values []float64) *table.Column {
	for i, v := range values {
		values[i] = math.Round(v*1e4) / 1e4
	}
	return &table.Column{Type: table.Number, Values: values}
}

// WriteTransformed writes the label and the features after the steps to a CSV file.
func (s *Study) WriteTransformed(ctx context.Context, output string) error {
	prepared, err := s.Prepared(ctx)
	if err != nil {
		return err
	}
	rows, err := s.Rows(ctx)
	if err != nil {
		return err
	}
	// Rows that a step has added are for training only.
	x := prepared.Output.X.Slice(0, len(rows.Source))
	var features []*table.Column
	for j, name := range prepared.Output.Names {
		features = append(features, &table.Column{Name: name, Type: table.Number, Values: x.Column(j)})
	}
	label := &table.Column{Name: rows.Label, Type: table.Text, Codes: rows.Data.Y, Levels: rows.ClassNames()}
	t := &table.Table{Rows: x.Rows, Columns: append([]*table.Column{label}, features...)}
	if events := rows.Sheet.Events; events != nil { // a window means little without its date
		t.Columns = slices.Concat(rows.Sheet.Columns[:slices.Index(rows.Sheet.Names(), events.Features[0])], features, []*table.Column{label})
	}
	return s.writeTable(ctx, t, output)
}

// WriteListing writes a listing to a CSV file.
func (s *Study) WriteListing(ctx context.Context, l Listing, output string) error {
	t := &table.Table{Rows: len(l.Rows)}
	for j, name := range l.Header {
		c := &table.Column{Name: name, Type: table.Text}
		for i := range l.Rows {
			c.Codes, c.Levels = append(c.Codes, int32(i)), append(c.Levels, l.Cell(i, j))
		}
		t.Columns = append(t.Columns, c)
	}
	return s.writeTable(ctx, t, output)
}

// checkOutput refuses a name for a CSV file that promises another format, or that is an input's.
func checkOutput(path string, inputs []string) error {
	others := []string{Extension, ".toml", ".tsv", ".gz", ".zip", ".xlsx", ".xls", ".json", ".nc", ".parquet", ".png", ".svg", ".pdf"}
	if slices.Contains(others, strings.ToLower(filepath.Ext(path))) {
		return fmt.Errorf("%s would hold CSV, so its name should end in .csv", filepath.Base(path))
	}
	return safefile.Spare(path, inputs...)
}

func (s *Study) writeTable(ctx context.Context, t *table.Table, output string) error {
	if err := checkOutput(output, s.Inputs()); err != nil {
		return err
	}
	return safefile.Write(output, func(w io.Writer) error { return table.WriteCSV(ctx, w, t) })
}
