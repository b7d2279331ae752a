package archive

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

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/catalog"
	"ecotone/ml/parallel"
)

// MaxBytes is the most that a study file may unpack to.
const MaxBytes = 8 << 30

// newerError reports a study from a later version of the program.
type newerError int

func (e newerError) Error() string {
	const message = "was saved by a newer Ecotone (format %d; this one reads up to %d); update Ecotone to open it"
	return fmt.Sprintf(message, int(e), Format)
}

// Load opens a study file. It trains nothing. If the recipe inside has been changed by hand,
// the results are no longer that recipe's: they are left out, and a note says so.
func Load(domains *study.Domains, path string) (s *study.Study, notes []string, err error) {
	archive, err := zip.OpenReader(path)
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, nil, err
	}
	l := &loader{domains: domains}
	if err == nil {
		defer archive.Close()
		archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
		l.archive = &archive.Reader
		err = parallel.Guard(func() (err error) {
			s, err = l.study(context.Background(), filepath.Dir(path))
			return err
		})
	}
	name := filepath.Base(path)
	if _, ok := errors.AsType[newerError](err); ok {
		return nil, nil, fmt.Errorf("%s %w", name, err)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s is truncated, damaged, or not an Ecotone study (%w)", name, err)
	}
	if l.edited {
		const note = "The recipe inside %s was changed after it was saved, so its models are trained and scored again."
		notes = []string{fmt.Sprintf(note, name)}
	}
	return s, notes, nil
}

type loader struct {
	domains  *study.Domains
	archive  *zip.Reader
	manifest manifest
	snap     study.Snapshot
	edited   bool // the recipe is not the one that the results belong to
}

func (l *loader) study(ctx context.Context, folder string) (*study.Study, error) {
	if err := l.readManifest(); err != nil {
		return nil, err
	}
	if err := l.readRecipe(folder); err != nil {
		return nil, err
	}
	if err := l.restoreGrids(); err != nil {
		return nil, err
	}
	parts := []func(context.Context) error{l.readTables, l.readResults}
	if err := parallel.Oversubscribe(ctx, len(parts), func(i int) error { return parts[i](ctx) }); err != nil {
		return nil, err
	}
	if l.edited {
		l.snap = study.Snapshot{Recipe: l.snap.Recipe, Files: l.snap.Files}
	}
	s, err := l.domains.Restore(ctx, &l.snap)
	if err == nil && l.manifest.Format == 1 {
		s = s.WithColorsByName(ctx)
	}
	return s, err
}

func (l *loader) readManifest() error {
	var size uint64
	for _, f := range l.archive.File {
		size += min(f.UncompressedSize64, MaxBytes+1)
		if size > MaxBytes {
			return fmt.Errorf("it unpacks to over %d GB", MaxBytes>>30)
		}
	}
	text, err := l.read(manifestMember)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, &l.manifest); err != nil {
		return err
	}
	if l.manifest.Format > Format {
		return newerError(l.manifest.Format)
	}
	if l.manifest.Application != "ecotone" || l.manifest.Format < 1 {
		return errors.New("its manifest names no format")
	}
	return nil
}

func (l *loader) readRecipe(folder string) error {
	text, err := l.read(recipeMember)
	if err != nil {
		return err
	}
	r, err := l.domains.Grammar.Read(bytes.NewReader(text), recipeMember, folder)
	if err != nil {
		return err
	}
	l.snap.Recipe = r.Edited(func(*recipe.Recipe) {}) // errors should not cite lines that nobody wrote
	l.edited = digest(text) != l.manifest.RecipeSHA256
	if l.manifest.Format == 1 {
		l.fromFormat1()
	}
	return nil
}

func (l *loader) readTables(context.Context) error {
	l.snap.Files = map[string]study.File{}
	for _, source := range l.snap.Recipe.SourceNames() {
		if source != recipe.DataSource && !l.has(tableMember(source)) {
			continue
		}
		var stored storedTable
		err := l.decode(tableMember(source), &stored)
		if err != nil {
			return err
		}
		if l.snap.Files[source], err = stored.restore(); err != nil {
			return err
		}
	}
	return nil
}

// readResults reads the labels, the models and the scores, which need none of the data.
func (l *loader) readResults(ctx context.Context) error {
	if l.edited {
		return nil
	}
	if l.has(labelsMember) {
		var stored storedLabels
		if err := l.decode(labelsMember, &stored); err != nil {
			return err
		}
		l.snap.Partition = &study.Partition{Of: stored.Of, Names: stored.Names}
	}
	candidates, err := l.snap.Recipe.Candidates()
	if err != nil {
		return err
	}
	l.snap.Classes = l.manifest.Classes
	l.snap.Fits = make([]*ml.Fitted, len(candidates))
	for v := range validationFolders {
		validation := study.Validation{Outcomes: make([]*study.Outcome, len(candidates))}
		if l.has(splitMember(v)) {
			var stored storedSplit
			if err := l.decode(splitMember(v), &stored); err != nil {
				return err
			}
			validation.Split = stored.restore()
		}
		l.snap.Validations = append(l.snap.Validations, validation)
	}
	if err := parallel.For(ctx, len(candidates), l.readCandidate); err != nil {
		return err
	}
	l.edited = l.manifest.Format == 1 && !fitsAreOf(l.snap.Fits, candidates)
	return nil
}

func (l *loader) readCandidate(i int) error {
	for v, validation := range l.snap.Validations {
		if !l.has(scoresMember(v, i)) {
			continue
		}
		var stored storedOutcome
		if err := l.decode(scoresMember(v, i), &stored); err != nil {
			return err
		}
		validation.Outcomes[i] = stored.restore()
	}
	if !l.has(modelMember(i)) {
		return nil
	}
	data, err := l.read(modelMember(i))
	if err != nil {
		return err
	}
	fitted, err := l.snap.Recipe.Kinds().Unmarshal(data)
	if err != nil {
		return fmt.Errorf("%s: %w", modelMember(i), err)
	}
	l.snap.Fits[i] = fitted
	if l.manifest.Format == 1 {
		return nil
	}
	var stored []storedVariable
	if err := l.decode(schemaMember(i), &stored); err != nil {
		return err
	}
	schema := ml.Schema(each(stored, storedVariable.restore))
	if !slices.Equal(schema.Names(), fitted.Schema.Names()) {
		return fmt.Errorf("%s does not match its model", schemaMember(i))
	}
	fitted.Schema = schema
	return nil
}

func (l *loader) has(member string) bool { return slices.Contains(l.manifest.Members, member) }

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
