package document

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"ecotone/app/archive"
	"ecotone/app/domain"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/assets"
	"ecotone/ml/read"
)

// Open opens a data file, a recipe or a study in place of the open one. If it cannot, the open one stays.
func (s *Session) Open(path string) {
	path, err := filepath.Abs(path)
	if err != nil {
		s.fail(err)
		return
	}
	open := func() (*study.Study, []string, error) { return domain.Open(path) }
	s.unlessUnsaved(func() { s.load(filepath.Base(path), path, open) })
}

// OpenExample is Open for a built-in example.
func (s *Session) OpenExample(e assets.Example) {
	var open opener = func() (*study.Study, []string, error) {
		opened, err := domain.OpenExample(e)
		return opened, nil, err
	}
	s.unlessUnsaved(func() { s.load(e.Title, "", open) })
}

// opener returns a study, with notes on what it has lost.
type opener func() (*study.Study, []string, error)

// load reads a study and its table in the background, and only then shows it. The path is empty for an example.
func (s *Session) load(name, path string, open opener) {
	var before *study.Study
	if s.current != nil {
		before = s.current.study
	}
	accept := func(d *Document) {
		if s.current == nil || s.current.study == before {
			s.install(d, path)
		} else { // it was edited while the file was being read
			s.unlessUnsaved(func() { s.install(d, path) })
		}
	}
	work := func(ctx context.Context) (*Document, error) { return readDocument(ctx, name, path, open) }
	Start(s.Jobs, &s.Opening, "Opening "+name, work, func(d *Document, err error) {
		if err != nil {
			s.fail(err)
			return
		}
		source, fault := d.Recipe().Data.Source, d.facts.Fault
		if d.facts.File == nil {
			s.host.AskHowToRead(fault, source, func(o read.Options) {
				reread := d.study.Edited(func(r *recipe.Recipe) { r.Data.Options = o })
				s.load(name, path, func() (*study.Study, []string, error) { return reread, nil, nil })
			})
			return
		}
		switch {
		case s.current == nil:
			accept(d)
		case s.host.Claims(source, d.facts):
		case fault != nil && !study.Lacks(fault):
			s.host.AskAbout("Nothing can be trained on "+name+" as it is", fault,
				Choice{Label: "Keep the open study"}, Choice{"Open anyway", func() { accept(d) }})
		default:
			accept(d)
		}
	})
}

func readDocument(ctx context.Context, name, path string, open opener) (*Document, error) {
	d := &Document{name: name}
	var err error
	if archive.IsStudy(path) {
		// The digest comes first, so that a change during the reading counts as a change since.
		if d.file, err = savedFileAt(path); err != nil {
			return nil, err
		}
	}
	if d.study, d.lost, err = open(); err != nil {
		return nil, err
	}
	d.saved = d.study
	d.facts, err = firstFactsOf(ctx, d.study)
	return d, err
}

// install makes d the open document. It came from the file at path, unless that is empty.
func (s *Session) install(d *Document, path string) {
	if s.current != nil {
		s.current.close()
	}
	d.session = s
	s.current = d
	if path != "" {
		s.host.UsedFile(path)
	}
	s.host.Opened(d)
	d.show(d.study)
	if d.lost != nil {
		s.host.Say(strings.Join(d.lost, " "))
	}
}

// Attachment is a place in a recipe for a further file.
type Attachment struct {
	Key  string // in Recipe.Sources
	Put  func(*recipe.Recipe, recipe.Source)
	Done func() // called once the file is part of the study
	// AlongTrack says that a grid with depths is read along a line, which starts as the usual one.
	AlongTrack bool
}

// Attach adds a file to the open study, as an edit, if it can be read.
func (s *Session) Attach(source recipe.Source, to Attachment) {
	if !strings.HasPrefix(source.File, recipe.Builtin) {
		path, err := filepath.Abs(source.File)
		if err != nil {
			s.fail(err)
			return
		}
		source.File = path
	}
	d := s.current
	// The file is read afresh, since it may have changed, unless it is the study's own table.
	source.Edition = d.Recipe().Data.Edition
	if d.study.FileID(source) != d.study.FileID(d.Recipe().Data.Source) {
		source = source.Afresh()
	}
	fresh := d.study.Edited(func(r *recipe.Recipe) { to.Put(r, source) })
	work := func(ctx context.Context) (*study.Study, error) {
		s := fresh
		if to.AlongTrack {
			s = s.WithUsualTrack(ctx, to.Key)
		}
		return s, s.CheckSource(ctx, to.Key)
	}
	Start(s.Jobs, &s.Opening, "Opening "+source.FileName(), work, func(loaded *study.Study, err error) {
		switch {
		case d.closed || errors.Is(err, context.Canceled):
		case err != nil:
			s.host.AskHowToRead(err, source, func(o read.Options) {
				source.Options = o
				s.Attach(source, to)
			})
		default:
			r := loaded.Recipe()
			source.Line = r.Sources()[to.Key].Line
			d.adopt("", d.study.With(d.Recipe().Edited(func(r *recipe.Recipe) { to.Put(r, source) }), loaded))
			to.Done()
		}
	})
}
