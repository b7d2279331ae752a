package study

import (
	"errors"
	"fmt"

	"ecotone/app/tuning"
	"ecotone/ml"
	"ecotone/ml/evaluate"
)

// ErrTooBig is the refusal of a model that would exhaust the machine's memory.
var ErrTooBig = errors.New("use fewer rows, as with sample = 20000 under [data], or a smaller model")

// memoryLimit is a variable for tests to replace.
var memoryLimit = tuning.MemoryLimit

// checkMemory refuses to fit a pipeline in each of some folds, or once if folds is 1, where memory would run out.
// The refusal is never kept as a result, since a saved study may be opened on a larger machine.
func (r *Rows) checkMemory(p ml.Pipeline, folds int) error {
	if need := r.memory(p, folds); need > memoryLimit() {
		return fmt.Errorf("this would take about %.1f GB of memory, and there are %.1f; %w",
			need/1e9, memoryLimit()/1e9, ErrTooBig)
	}
	return nil
}

// memory estimates the bytes in use at the peak.
func (r *Rows) memory(p ml.Pipeline, folds int) float64 {
	whole, share, fits := r.Data.Shape(), 1.0, 1
	if folds > 1 {
		share, fits = 1-1/float64(folds), evaluate.FoldsAtOnce(whole, folds)
	}
	shape := r.shapeFor(p, share)
	copied := ml.Shape{Rows: shape.Rows, Features: whole.Features}
	fit := float64(1+len(p.Steps))*copied.Bytes() + p.Model.Memory(shape)
	const garbage = 2 // the collector lets the heap grow to twice what is in use
	probabilities := 4 * float64(whole.Rows) * float64(whole.Classes)
	held := 2*whole.Bytes() + probabilities // the table and its rows too
	return garbage * (held + float64(fits)*fit)
}
