package transform

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"ecotone/ml"
)

// Summary replaces a window of time steps with the statistics of [Summarise]. Other columns come first, unchanged.
var Summary = &ml.StepKind{
	Declaration: ml.Declaration{
		Name:  "summary",
		Title: "Summarise window",
		Help:  "Replaces a window's time steps with their minimum, maximum, mean and variance.",
		Params: []ml.Param{
			{Name: "channels", Title: "Channels", Type: ml.Int, Default: 1, Min: 1, Max: 1000,
				Help: "The features to a time step. Each is summarised on its own."},
		},
	},
	Check: func(shape ml.Shape, v ml.Values) error {
		if channels := v.Int("channels"); shape.Features%channels != 0 {
			return fmt.Errorf("%d features do not divide into time steps of %d channels", shape.Features, channels)
		}
		return nil
	},
	Fit: func(ctx context.Context, _ ml.Dataset, columns []int, variants []ml.Values) ([]ml.Transformer, error) {
		return []ml.Transformer{&summariser{Window: columns, Channels: variants[0].Int("channels")}}, ctx.Err()
	},
	Blank: func() ml.Transformer { return new(summariser) },
}

// Summarise appends the minimum, maximum, mean and population variance of each
// channel of a window, which holds one time step after another, each of channels values.
func Summarise(dst, window []float64, channels int) []float64 {
	series := make([]float64, len(window)/channels)
	for c := range channels {
		for i := range series {
			series[i] = window[i*channels+c]
		}
		mean, variance := stat.PopMeanVariance(series, nil)
		dst = append(dst, slices.Min(series), slices.Max(series), mean, variance)
	}
	return dst
}

// SummaryNames names what [Summarise] gives for channels of these names.
func SummaryNames(channels []string) []string {
	var names []string
	for _, c := range channels {
		names = append(names, c+"_min", c+"_max", c+"_mean", c+"_variance")
	}
	return names
}

type summariser struct {
	Window   []int `cbor:"Window"` // the input columns, in order of time
	Channels int   `cbor:"Channels"`
}

// others returns the input columns below width that lie outside the window.
func (s *summariser) others(width int) []int {
	var columns []int
	for j := range width {
		if !slices.Contains(s.Window, j) {
			columns = append(columns, j)
		}
	}
	return columns
}

func (s *summariser) Apply(x ml.Matrix) ml.Matrix {
	others, window := s.others(x.Cols), make([]float64, len(s.Window))
	out := ml.NewMatrix(x.Rows, len(others)+4*s.Channels)
	for i := range x.Rows {
		in, row := x.Row(i), out.Row(i)[:0]
		for _, j := range others {
			row = append(row, in[j])
		}
		for k, j := range s.Window {
			window[k] = in[j]
		}
		Summarise(row, window, s.Channels)
	}
	return out
}

func (s *summariser) Names(in []string) []string {
	var names, channels []string
	for _, j := range s.others(len(in)) {
		names = append(names, in[j])
	}
	for _, j := range s.Window[:s.Channels] {
		name := strings.TrimSuffix(strings.TrimRight(in[j], "0123456789"), "_")
		if name == "" || slices.Contains(channels, name) || slices.Contains(names, name+"_min") {
			name = in[j]
		}
		channels = append(channels, name)
	}
	return append(names, SummaryNames(channels)...)
}

func (s *summariser) Restore(features int) error {
	if s.Channels < 1 || len(s.Window) == 0 || len(s.Window)%s.Channels != 0 || slices.Min(s.Window) < 0 || slices.Max(s.Window) >= features {
		return errors.New("a summary step does not match its features")
	}
	return nil
}
