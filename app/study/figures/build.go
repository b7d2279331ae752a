package figures

import (
	"context"
	"iter"

	"ecotone/app/study"
	"ecotone/plots"
)

// Built is what a kind gave for a study: a figure or a listing.
type Built struct {
	Kind    *Kind
	Input   *Input // nil if the kind could not be prepared
	Figure  *plots.Figure
	Listing *study.Listing
}

// Build prepares the kind, and draws or lists it. The selection may be nil.
func (k *Kind) Build(ctx context.Context, s *study.Study, selection *Selection) (b Built, err error) {
	b.Kind = k
	if b.Input, err = k.Prepare(ctx, s); err != nil {
		return b, err
	}
	if b.Input.Selection = selection; k.Draw != nil {
		b.Figure, err = k.Draw(ctx, b.Input)
		return b, err
	}
	listing, err := k.List(ctx, b.Input)
	b.Listing = &listing
	return b, err
}

// Applicable builds each of the kinds in turn, and skips those that do not apply.
// If none does, it yields what the first one lacks.
func Applicable(ctx context.Context, s *study.Study, kinds []*Kind) iter.Seq2[Built, error] {
	return func(yield func(Built, error) bool) {
		var lacks []error
		for _, k := range kinds {
			if b, err := k.Build(ctx, s, nil); DoesNotApply(err) {
				lacks = append(lacks, err)
			} else if !yield(b, err) {
				return
			}
		}
		if len(lacks) > 0 && len(lacks) == len(kinds) {
			yield(Built{Kind: kinds[0]}, lacks[0])
		}
	}
}
