package network

import (
	"errors"
	"math"
	"math/rand/v2"

	"ecotone/ml/internal/kernel"
)

// dense is a fitted layer that computes x·Weights + Biases.
type dense struct {
	Weights []float32 // for each input, its weight in each output
	Biases  []float32

	weights, biases kernel.Matrix
}

// restore checks the layer against the width of its input, and lays it out for the kernels.
func (d *dense) restore(inputs int) error {
	outputs := len(d.Biases)
	if outputs == 0 || len(d.Weights) != inputs*outputs || !finite(d.Weights) || !finite(d.Biases) {
		return errors.New("a layer of the network is damaged")
	}
	d.layOut()
	return nil
}

func (d *dense) layOut() {
	outputs := len(d.Biases)
	d.weights, d.biases = kernel.NewMatrix(len(d.Weights)/outputs, outputs), kernel.NewMatrix(1, outputs)
	for i := range d.weights.Rows {
		copy(d.weights.Row(i), d.Weights[i*outputs:])
	}
	copy(d.biases.Data, d.Biases)
}

func (d *dense) forward(out, in kernel.Matrix) {
	kernel.Product(out, d.biases.Repeat(out.Rows), in, d.weights)
}

// learningDense is a layer in training.
type learningDense struct {
	weights, biases *parameter
	turned          kernel.Matrix // room for the weights' transpose
}

// newLearningDense starts from the uniform values of Glorot and Bengio (2010).
func newLearningDense(inputs, outputs int, penalty float32, random *rand.Rand) learningDense {
	bound := math.Sqrt(6 / float64(inputs+outputs))
	return learningDense{
		weights: newParameter(inputs, outputs, bound, penalty, random),
		biases:  newParameter(1, outputs, bound, 0, random),
		turned:  kernel.NewMatrix(outputs, inputs),
	}
}

// live returns a layer that follows the training, for forward passes only.
func (l learningDense) live() dense { return dense{weights: l.weights.value, biases: l.biases.value} }

func (l learningDense) snapshot() dense {
	w := l.weights.value
	d := dense{Weights: make([]float32, 0, w.Rows*w.Cols), Biases: append([]float32(nil), l.biases.value.Row(0)...)}
	for i := range w.Rows {
		d.Weights = append(d.Weights, w.Row(i)...)
	}
	d.layOut()
	return d
}

var one = []float32{1}

// learn adds to the layer's gradients, given its input and the loss's gradient at its output.
func (l learningDense) learn(in, atOutput kernel.Matrix) {
	ones := kernel.Matrix{Rows: in.Rows, Cols: 1, Data: one}
	kernel.TransposedProduct(l.weights.gradient, l.weights.gradient, in, atOutput)
	kernel.TransposedProduct(l.biases.gradient, l.biases.gradient, ones, atOutput)
}

// backward carries the loss's gradient from the layer's output to its input.
func (l learningDense) backward(atInput, atOutput kernel.Matrix) {
	kernel.Transpose(l.turned, l.weights.value)
	kernel.Product(atInput, kernel.Matrix{}, atOutput, l.turned)
}
