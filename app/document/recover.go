package document

import (
	"context"
	"fmt"
	"path/filepath"

	"ecotone/app/archive"
	"ecotone/app/document/recovery"
	"ecotone/app/domain"
)

// OfferRecovery asks whether to bring back work that a crash or a kill left unsaved, and calls otherwise if it is not.
func (s *Session) OfferRecovery(otherwise func()) {
	left := recovery.Abandoned(s.recoveryRoot)
	if left == nil {
		otherwise()
		return
	}
	message := fmt.Sprintf("%s had changes that were not saved when Ecotone last stopped. The copy is from %s.",
		left.Name, left.Saved.Format("2 January, 15:04"))
	discard := func() {
		left.Discard()
		s.OfferRecovery(otherwise)
	}
	later := func() {
		left.Release()
		otherwise()
	}
	s.host.Ask("Bring back your work?", message,
		Choice{"Discard", discard}, Choice{"Later", later}, Choice{"Bring it back", func() { s.recover(left) }})
}

func (s *Session) recover(left *recovery.Copy) {
	work := func(ctx context.Context) (*Document, error) { return readCopy(ctx, left) }
	Start(s.Jobs, &s.Opening, "Recovering "+left.Name, work, func(d *Document, err error) {
		if err != nil {
			s.fail(err)
			left.Release()
			return
		}
		d.autosave.copy = left
		d.autosave.holds = d.snapshot()
		s.install(d, "")
	})
}

func readCopy(ctx context.Context, left *recovery.Copy) (*Document, error) {
	s, _, err := domain.Open(left.File())
	if err != nil {
		return nil, fmt.Errorf("the copy in %s cannot be opened: %w", filepath.Dir(left.File()), err)
	}
	d := &Document{name: left.Name, study: s, originals: left.Inputs}
	// Nobody knows which folder a relative path started from, so Save must ask for one.
	if filepath.IsAbs(left.Path) && archive.IsStudy(left.Path) {
		d.file = savedFile{path: left.Path, digest: left.Digest}
	}
	d.facts, err = factsOf(ctx, s)
	return d, err
}
