// Package studytest has the studies and the helpers that tests of several packages share.
package studytest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"ecotone/app/archive"
	"ecotone/app/domain"
	"ecotone/app/study"
	"ecotone/assets"
	"ecotone/ml/mltest"
)

// Open is domain.Open without its notes.
func Open(path string) (*study.Study, error) {
	s, _, err := domain.Open(path)
	return s, err
}

// Example returns the study of a built-in example.
func Example(name string) *study.Study {
	return mltest.Must(domain.OpenExample(mltest.Must(assets.FindExample(name))))
}

// Waters returns the study of the water-mass example.
func Waters() *study.Study { return Example("water-masses") }

// FromText returns a new study of a table.
func FromText(t testing.TB, text string) *study.Study {
	t.Helper()
	return mltest.Must(Open(mltest.Write(t, t.TempDir(), "table.csv", text)))
}

// Lines returns the text of a table with so many rows.
func Lines(header string, n int, row func(i int) string) string {
	lines := []string{header}
	for i := range n {
		lines = append(lines, row(i))
	}
	return strings.Join(lines, "\n") + "\n"
}

// Stations is a header for Small.
const Stations = "WaterMass,Salinity,Theta,Station"

// Small returns the study of a generated file, whose header names a label, two features and a group.
func Small(t testing.TB, header string) *study.Study {
	t.Helper()
	d := mltest.Blobs(24, 2, 2, 1)
	return FromText(t, Lines(header, d.X.Rows, func(i int) string {
		return fmt.Sprintf("%c,%.2f,%.2f,%d", 'A'+d.Y[i], 34+d.X.Row(i)[0]/4, 8+d.X.Row(i)[1], 2000+i/4)
	}))
}

// Trained trains a study whole, and returns it.
func Trained(t testing.TB, s *study.Study) *study.Study {
	t.Helper()
	if left, err := s.Train(t.Context(), study.Unlimited, func() {}); left != 0 || err != nil {
		t.Fatalf("training left %v, %v", left, err)
	}
	return s
}

// Everything is what is Known of a trained study with the default models.
const Everything = "knn knn-scores tree tree-scores"

// Known lists the models and scores that need no more work.
func Known(t testing.TB, s *study.Study) string {
	t.Helper()
	var have []string
	for _, standing := range mltest.Must(s.Idle().Leaderboard(t.Context())).Standings {
		if _, err := s.Idle().Model(t.Context(), standing.Model); err == nil {
			have = append(have, standing.Model)
		}
		if standing.Err == nil {
			have = append(have, standing.Model+"-scores")
		}
	}
	return strings.Join(have, " ")
}

// Saved saves a study, and returns its path.
func Saved(t testing.TB, s *study.Study) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s"+archive.Extension)
	mltest.OK(t, archive.Save(t.Context(), s, path))
	return path
}

// Reopened saves a study, and opens it again.
func Reopened(t testing.TB, s *study.Study) *study.Study {
	t.Helper()
	return mltest.Must(Open(Saved(t, s)))
}
