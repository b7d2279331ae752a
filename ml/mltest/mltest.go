// Package mltest holds what tests share: generated data, files and assertions.
package mltest

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml"
)

// Blobs returns overlapping normal clouds, one for each class, with features named f0, f1 and so on.
func Blobs(rows, features, classes int, seed uint64) ml.Dataset {
	random := rand.New(rand.NewPCG(seed, 0))
	d := ml.Dataset{X: ml.NewMatrix(rows, features), Y: make([]int32, rows), Classes: classes}
	for j := range features {
		d.Schema = append(d.Schema, ml.Variable{Name: fmt.Sprint("f", j)})
	}
	for i := range rows {
		d.Y[i] = int32(i % classes)
		for j := range features {
			d.X.Row(i)[j] = random.NormFloat64()
		}
		d.X.Row(i)[i%classes%features] += 3
	}
	return d
}

// Must returns v, and panics if there is an error.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// OK ends the test if there is an error.
func OK(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Err returns the error of a call that has two results.
func Err[T any](_ T, err error) error { return err }

// Refused checks that there is an error, and that it holds each phrase.
func Refused(t testing.TB, err error, phrases ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("got no error, want one with %q", phrases)
		return
	}
	if strings.Contains(err.Error(), "internal error") {
		t.Errorf("got a panic: %v", err)
	}
	Holds(t, err.Error(), phrases...)
}

// Holds checks that text holds each phrase.
func Holds(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%.500q lacks %q", text, phrase)
		}
	}
}

// Near checks that the values agree to within a tolerance. NaN agrees with NaN.
func Near(t testing.TB, tolerance float64, got []float64, want ...float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= tolerance || math.IsNaN(a) && math.IsNaN(b) }) {
		t.Errorf("got %v, want %v", got[:min(len(got), 80)], want[:min(len(want), 80)])
	}
}

// Property is rapid.Check with a fixed seed, unless -rapid.seed gives another.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		OK(t, seed.Value.Set("1"))
	}
	rapid.Check(t, property)
}

// Write writes a file, and returns its path.
func Write(t testing.TB, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	OK(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

// Read returns the content of a file.
func Read(path string) string { return string(Must(os.ReadFile(path))) }

// Shared returns the path of a data file that is kept beside the checkout, and skips the test if it is absent.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(checkout, "..", "shared", "data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skip(err)
	}
	return path
}

// checkout is the nearest folder with a go.mod, from the one in which the tests start.
var checkout = func() string {
	folder := Must(os.Getwd())
	for folder != filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
		folder = filepath.Dir(folder)
	}
	return folder
}()

// Answers returns a classifier's probabilities for the rows of x.
func Answers(m ml.Classifier, x ml.Matrix, classes int) ml.Matrix {
	p := ml.NewMatrix(x.Rows, classes)
	m.Probabilities(p, x)
	return p
}
