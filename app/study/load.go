package study

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/flate"

	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/catalog"
	"ecotone/ml/evaluate"
	"ecotone/ml/parallel"
)

// MaxStudyBytes is the most that a study file may unpack to.
const MaxStudyBytes = 8 << 30

// newerError reports a study from a later version of the program.
type newerError int

func (e newerError) Error() string {
	return fmt.Sprintf("was saved by a newer Ecotone (format %d; this one reads up to %d); update Ecotone to open it", int(e), FormatVersion)
}

// load opens a study file. It trains nothing.
func load(path string) (*Study, error) {
	var s *Study
	archive, err := zip.OpenReader(path)
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, err
	}
	if err == nil {
		defer archive.Close()
		archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
		err = parallel.Guard(func() (err error) {
			s, err = (&loader{archive: &archive.Reader}).study(filepath.Dir(path))
			return err
		})
	}
	if _, ok := errors.AsType[newerError](err); ok {
		return nil, fmt.Errorf("%s %w", filepath.Base(path), err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is truncated, damaged, or not an Ecotone study (%w)", filepath.Base(path), err)
	}
	return s, nil
}

type loader struct {
	archive *zip.Reader
	manifest
	fitted []*ml.Fitted // by candidate; nil where none is stored
}

func (l *loader) study(folder string) (*Study, error) {
	if err := l.readManifest(); err != nil {
		return nil, err
	}
	text, err := l.read(recipeMember)
	if err != nil {
		return nil, err
	}
	r, err := recipe.Read(bytes.NewReader(text), recipeMember, folder)
	if err != nil {
		return nil, err
	}
	s := New(r.Edited(func(*recipe.Recipe) {})) // errors should not cite lines that nobody wrote
	err = parallel.Oversubscribe(context.Background(), 2, func(job int) error {
		if job == 0 {
			return l.tables(s)
		}
		return l.decodeModels(s)
	})
	if err != nil {
		return nil, err
	}
	if err := l.restoreLabels(s); err != nil || l.Classes == nil {
		return s, err
	}
	return s, l.results(s)
}

// tables restores the data.
func (l *loader) tables(s *Study) error {
	for key, source := range s.recipe.Sources() {
		if key != "data" && !slices.Contains(l.Members, fmt.Sprintf(sheetMember, key)) {
			continue
		}
		sheet := new(Sheet)
		if err := l.decode(fmt.Sprintf(sheetMember, key), sheet); err != nil {
			return err
		}
		if sheet.Table == nil || len(sheet.Quantities) != len(sheet.Columns) {
			return errors.New("a table does not match its roles")
		}
		if err := sheet.Validate(); err != nil {
			return err
		}
		s.memo.pin(tableKey(*source), sheet)
	}
	return nil
}

// decodeModels sets l.fitted, which needs none of the data.
func (l *loader) decodeModels(s *Study) error {
	if l.Classes == nil {
		return nil
	}
	candidates, err := s.recipe.Candidates()
	if err != nil {
		return err
	}
	l.fitted = make([]*ml.Fitted, len(candidates))
	return parallel.For(context.Background(), len(candidates), func(i int) error {
		name := fmt.Sprintf(modelMember, i)
		if !slices.Contains(l.Members, name) {
			return nil
		}
		data, err := l.read(name)
		if err != nil {
			return err
		}
		if l.fitted[i], err = recipe.Kinds.Unmarshal(data); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	})
}

func (l *loader) readManifest() error {
	var size uint64
	for _, f := range l.archive.File {
		if size += min(f.UncompressedSize64, MaxStudyBytes+1); size > MaxStudyBytes {
			return fmt.Errorf("it unpacks to over %d GB", MaxStudyBytes>>30)
		}
	}
	text, err := l.read(manifestMember)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, &l.manifest); err != nil {
		return err
	}
	if l.Format > FormatVersion {
		return newerError(l.Format)
	}
	if l.Application != "ecotone" || l.Format < 1 {
		return errors.New("its manifest names no format")
	}
	return nil
}

// results restores the folds, the models and the scores.
func (l *loader) results(s *Study) error {
	rows, err := s.Rows(context.Background())
	if err != nil {
		return err
	}
	if !slices.Equal(rows.ClassNames(), l.Classes) {
		return errors.New("its classes do not match its data")
	}
	candidates, err := s.recipe.Candidates()
	if err != nil {
		return err
	}
	for folder, v := range s.validations() {
		if err := l.validation(v, folder, rows, candidates); err != nil {
			return err
		}
	}
	for i, fitted := range l.fitted {
		if fitted == nil {
			continue
		}
		if fitted.Classes != len(rows.Classes) || !slices.Equal(fitted.Features, rows.dataFor(candidates[i].Pipeline).Names) {
			return fmt.Errorf(modelMember+" does not match the data", i)
		}
		s.memo.put(s.fittedKey(candidates[i].Pipeline), fitted, nil)
	}
	return nil
}

func (l *loader) validation(s *Study, folder string, rows *Rows, candidates []recipe.Candidate) error {
	name, split := fmt.Sprintf(splitMember, folder), new(Split)
	if !slices.Contains(l.Members, name) {
		return nil
	}
	if err := l.decode(name, split); err != nil {
		return err
	}
	if err := split.Folds.Validate(len(rows.Source)); err != nil {
		return err
	}
	s.memo.put(s.splitKey(), split, nil)
	return parallel.For(context.Background(), len(candidates), func(i int) error {
		return l.scores(s, rows, split, fmt.Sprintf(scoresMember, folder, i), candidates[i])
	})
}

func (l *loader) scores(s *Study, rows *Rows, split *Split, name string, c recipe.Candidate) error {
	if !slices.Contains(l.Members, name) {
		return nil
	}
	var stored storedOutcome
	switch err := l.decode(name, &stored); {
	case err != nil:
		return err
	case stored.Failure != "":
		s.memo.put(s.outcomeKey(c.Pipeline), nil, errors.New(stored.Failure))
	case !codesWithin(stored.Predicted, len(split.Folds.Of), len(rows.Classes)),
		stored.Probabilities != nil && len(stored.Probabilities) != len(stored.Predicted)*len(rows.Classes),
		c.Pipeline.Model.Estimates() && (len(stored.Days) != len(stored.Predicted) || rows.Sheet.Events == nil):
		return fmt.Errorf("%s does not match the data", name)
	default:
		result := evaluate.NewResult(rows.Data.Y, stored.Predicted, len(rows.Classes), split.Folds)
		result.Probabilities, result.Estimates = stored.Probabilities, stored.Days
		s.memo.put(s.outcomeKey(c.Pipeline), result, nil)
	}
	return nil
}

func codesWithin(codes []int32, length, limit int) bool {
	return length > 0 && len(codes) == length && slices.Min(codes) >= 0 && int(slices.Max(codes)) < limit
}

// read returns a member, whose checksum the zip reader verifies.
func (l *loader) read(name string) ([]byte, error) {
	f, err := l.archive.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(f)
}

func (l *loader) decode(name string, v any) error {
	data, err := l.read(name)
	if err == nil {
		err = catalog.Decode(data, v)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
