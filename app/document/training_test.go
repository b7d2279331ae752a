package document

import (
	"errors"
	"slices"
	"testing"

	"ecotone/app/domain"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/mltest"
)

func (p *person) useNetwork(epochs int) {
	p.doc.Edit("", func(r *recipe.Recipe) {
		r.Models = []recipe.Entry{{Kind: "mlp", Name: "mlp", Params: map[string]any{"units": 1024, "epochs": epochs}}}
	})
}

func (p *person) wantCancelled() {
	p.t.Helper()
	_, err := p.doc.Study().Idle().Model(p.t.Context(), "mlp")
	waiting := p.doc.Training().Waiting()
	if waiting != "Training was cancelled." || !errors.Is(err, study.ErrPending) {
		p.t.Fatalf("the training says %q, and the model gives %v", waiting, err)
	}
}

func TestLongTrainingWaitsForRunAndCanBeCancelled(t *testing.T) {
	p := openTable(t, 2000)
	p.useNetwork(100_000)
	p.settle()
	if !p.doc.Training().Long() {
		t.Fatalf("this should take minutes, but: %q", p.doc.Training().Waiting())
	}
	for range 2 {
		p.doc.Run()
		p.changes = 0
		p.until(func() bool { return p.changes >= 3 }) // as the losses of its epochs arrive
		p.Jobs.CancelAll()
		p.settle() // until the work itself has returned
		p.wantCancelled()
	}
	if p.errors != nil {
		t.Errorf("cancelling shows the errors %v", p.errors)
	}
}

func TestResumedTrainingScoresAsIfNeverCancelled(t *testing.T) {
	p := openTable(t, 500)
	p.useNetwork(10)
	p.Jobs.CancelAll()
	p.settle()
	p.wantCancelled()
	p.doc.Run()
	p.settle()
	got := mltest.Must(p.doc.Study().Idle().HeldOut(t.Context(), "mlp"))
	want := mltest.Must(domain.Views.Studies.New(p.doc.Recipe()).HeldOut(t.Context(), "mlp"))
	if !slices.Equal(got.Predicted, want.Predicted) {
		t.Error("the held-out predictions differ from those of a fresh run")
	}
}
