// Package trust says where a model is guessing: how often its answers prove
// right on held-out rows, and which rows are unlike those that it learnt from.
package trust

import (
	"errors"
	"math"
	"slices"

	"ecotone/ml"
)

const (
	// Surest is the highest calibrated confidence.
	Surest = 0.999
	// lead is the least by which the predicted class stays ahead of the others.
	lead = 1e-6
	// fewestRows is the least that a point of the curve rests on, unless there are fewer in all.
	fewestRows = 20
)

// Answers is what a model said of rows that it had not seen.
type Answers struct {
	Truth         []int32
	Probabilities []float32 // row after row, Classes in each
	Classes       int
}

// row copies the probabilities of row i to dst, and returns the predicted class.
func (a Answers) row(dst []float64, i int) int32 {
	for c, p := range a.Probabilities[i*a.Classes:][:len(dst)] {
		dst[c] = float64(p)
	}
	return ml.Best(dst)
}

// verdict is one answer, reduced to what calibration learns from.
type verdict struct {
	top              float64
	predicted, truth int32
	row              int
}

// verdicts returns the answers in order of rising top probability.
func (a Answers) verdicts() ([]verdict, error) {
	if a.Classes < 2 || len(a.Truth) == 0 || len(a.Probabilities) != len(a.Truth)*a.Classes {
		return nil, errors.New("calibration needs a held-out probability for each row and class")
	}
	// Probabilities sort as their bits do, and whole numbers sort fastest.
	keys, predicted, p := make([]uint64, len(a.Truth)), make([]int32, len(a.Truth)), make([]float64, a.Classes)
	for i, truth := range a.Truth {
		predicted[i] = a.row(p, i)
		if truth < 0 || int(truth) >= a.Classes || !ml.Finite(p) || p[predicted[i]] <= 0 {
			return nil, errors.New("a held-out row has no class or no probabilities")
		}
		keys[i] = uint64(math.Float32bits(float32(p[predicted[i]])))<<32 | uint64(i)
	}
	slices.Sort(keys)
	verdicts := make([]verdict, len(keys))
	for i, key := range keys {
		row := int(uint32(key))
		verdicts[i] = verdict{float64(math.Float32frombits(uint32(key >> 32))), predicted[row], a.Truth[row], row}
	}
	return verdicts, nil
}

// Calibration maps a model's probabilities to how often it proves right. It never changes.
type Calibration struct {
	raw, calibrated []float64 // the corners of a rising line
	mistakes        ml.Matrix // for each predicted class, each other's share of its errors
}

// Calibrate fits an isotonic regression (Zadrozny and Elkan, 2002) of being right on the top probability.
func Calibrate(a Answers) (*Calibration, error) {
	verdicts, err := a.verdicts()
	if err != nil {
		return nil, err
	}
	return calibrate(verdicts, a.Classes), nil
}

func calibrate(verdicts []verdict, classes int) *Calibration {
	// An answer that favours no class is right by chance.
	chance := 1 / float64(classes)
	c := &Calibration{raw: []float64{chance}, calibrated: []float64{chance + lead}, mistakes: mistakes(verdicts, classes)}
	for _, b := range pool(verdicts) {
		c.raw = append(c.raw, max(b.Confidence(), c.raw[len(c.raw)-1]))
		c.calibrated = append(c.calibrated, min(max(b.estimate(), chance+lead), Surest))
	}
	return c
}

// pool cuts the verdicts into bins of about √n, keeping equal probabilities
// together, and merges neighbours until each is right more often than the last.
func pool(verdicts []verdict) []Bin {
	size := max(fewestRows, int(math.Sqrt(float64(len(verdicts)))))
	var bins []Bin
	var b Bin
	for i, v := range verdicts {
		b.add(v.top, v.predicted == v.truth)
		if left := len(verdicts) - 1 - i; left > 0 && (b.Rows < size || left < size || verdicts[i+1].top == v.top) {
			continue
		}
		for len(bins) > 0 && bins[len(bins)-1].estimate() >= b.estimate() {
			last := bins[len(bins)-1]
			b, bins = Bin{b.Rows + last.Rows, b.Right + last.Right, b.Claimed + last.Claimed}, bins[:len(bins)-1]
		}
		bins, b = append(bins, b), Bin{}
	}
	return bins
}

// mistakes counts what each predicted class turned out to be when wrong, with one more error shared evenly.
func mistakes(verdicts []verdict, classes int) ml.Matrix {
	m, errs := ml.NewMatrix(classes, classes), make([]float64, classes)
	for _, v := range verdicts {
		if v.predicted != v.truth {
			m.Row(int(v.predicted))[v.truth]++
			errs[v.predicted]++
		}
	}
	for predicted, total := range errs {
		row := m.Row(predicted)
		for c := range row {
			row[c] = (row[c] + 1/float64(classes-1)) / (total + 1)
		}
		row[predicted] = 0
	}
	return m
}

// Confidence returns the calibrated top probability for a raw one. It never falls
// as the raw one rises, and lies above chance and no higher than Surest. NaN stays so.
func (c *Calibration) Confidence(top float64) float64 {
	switch i, _ := slices.BinarySearch(c.raw, top); {
	case math.IsNaN(top):
		return top
	case i == 0:
		return c.calibrated[0]
	case i == len(c.raw):
		return c.calibrated[i-1]
	default:
		along := (top - c.raw[i-1]) / (c.raw[i] - c.raw[i-1])
		return min(c.calibrated[i], c.calibrated[i-1]+along*(c.calibrated[i]-c.calibrated[i-1]))
	}
}

// Apply calibrates one row's probabilities in place. They still sum to 1, and
// [ml.Best] finds the same class. A row of NaN stays so.
//
// What the top class gains, the others give up in proportion. What it loses
// goes to the classes that it was mistaken for on held-out rows.
func (c *Calibration) Apply(probabilities []float64) {
	best := int(ml.Best(probabilities))
	confidence := c.Confidence(probabilities[best])
	if math.IsNaN(confidence) {
		return
	}
	probabilities[best] = 0
	rest := 0.0
	for _, p := range probabilities {
		rest += p
	}
	kept, lost := 1.0, 1-confidence-rest
	if lost < 0 {
		kept, lost = (1-confidence)/rest, 0
	}
	ceiling, excess, room := confidence-lead, 0.0, 0.0
	for class, share := range c.mistakes.Row(best) {
		p := kept*probabilities[class] + lost*share
		if p > ceiling {
			p, excess = ceiling, excess+p-ceiling
		}
		if probabilities[class] = p; class != best {
			room += ceiling - p
		}
	}
	if excess > 0 { // a rival would have overtaken, so those with room take its excess
		for class, p := range probabilities {
			probabilities[class] += excess * (ceiling - p) / room
		}
	}
	probabilities[best] = confidence
}
