package network

import (
	"errors"
	"math/rand/v2"

	"ecotone/ml/internal/kernel"
)

// dense is a fitted layer that computes x·Weights + Biases.
type dense struct {
	Weights []float32 `cbor:"Weights"` // for each input, its weight in each output
	Biases  []float32 `cbor:"Biases"`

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
	d.weights, d.biases = padded(d.Weights, len(d.Biases)), padded(d.Biases, len(d.Biases))
}

// padded copies rows of so many values into a matrix for the kernels.
func padded(values []float32, cols int) kernel.Matrix {
	m := kernel.NewMatrix(len(values)/cols, cols)
	for i := range m.Rows {
		copy(m.Row(i), values[i*cols:])
	}
	return m
}

// unpadded is the inverse of padded.
func unpadded(m kernel.Matrix) []float32 {
	values := make([]float32, 0, m.Rows*m.Cols)
	for i := range m.Rows {
		values = append(values, m.Row(i)...)
	}
	return values
}

func (d *dense) forward(out, in kernel.Matrix) {
	kernel.Product(out, d.biases.Repeat(out.Rows), in, d.weights)
}

// learningDense is a layer in training.
type learningDense struct {
	weights, biases *parameter
	turned          kernel.Matrix // room for the weights' transpose
}

// newLearningDense draws its values evenly from ±bound.
func newLearningDense(inputs, outputs int, bound float64, penalty float32, random *rand.Rand) learningDense {
	return learningDense{
		weights: newParameter(inputs, outputs, bound, penalty, random),
		biases:  newParameter(1, outputs, bound, 0, random),
		turned:  kernel.NewMatrix(outputs, inputs),
	}
}

// live returns a layer that follows the training, for forward passes only.
func (l learningDense) live() dense { return dense{weights: l.weights.value, biases: l.biases.value} }

func (l learningDense) snapshot() dense {
	d := dense{Weights: unpadded(l.weights.value), Biases: unpadded(l.biases.value)}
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

// backward carries the loss's gradient from the layer's output to its input, and adds start, which may be empty.
func (l learningDense) backward(atInput, start, atOutput kernel.Matrix) {
	kernel.Transpose(l.turned, l.weights.value)
	kernel.Product(atInput, start, atOutput, l.turned)
}
