package output_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"ecotone/app/output"
	"ecotone/app/recipe"
	"ecotone/app/studytest"
	"ecotone/ml/grid"
	"ecotone/ml/mltest"
	"ecotone/ml/progress"
	"ecotone/ml/read"
)

// offPortugal classifies the atlas's two cells at 36.5°N and 1,000 m that lie west of Cape St Vincent.
func offPortugal(ctx context.Context, path string) (*output.Predicted, error) {
	s := studytest.Waters()
	input := recipe.Apply{Source: recipe.Source{File: "builtin:atlas"}}
	input.Where = "Latitude == 36.5 and Longitude > -13 and Longitude < -11 and Depth == 1000"
	return output.Prediction{Model: mltest.Must(s.Model(context.Background(), "tree")), Input: input}.Write(ctx, s, path)
}

func TestAGridsAnswersAreWrittenInTheirPlaces(t *testing.T) {
	for _, name := range []string{"out.tif", "out.nc"} {
		path := filepath.Join(t.TempDir(), name)
		if result := mltest.Must(offPortugal(t.Context(), path)); result.Rows != 2 {
			t.Errorf("%d cells were classified", result.Rows)
		}
		g, err := read.OpenGrid(t.Context(), path, read.Options{})
		if errors.Is(err, read.ErrNoLibrary) {
			t.Skip(err)
		}
		mltest.OK(t, err)
		h := g.Header()
		const level = 13 // a band of the GeoTIFF
		w, variable := grid.Window{X: h.X.FindLongitude(-13.5), Y: h.Y.Find(36.5), Width: 3, Height: 1, Step: 1}, level
		if h.Depth.Values != nil {
			w.Depth, variable = level, 0
		}
		codes := make([]float64, 3)
		mltest.OK(t, errors.Join(g.Read(t.Context(), variable, w, codes), g.Close()))
		classes := h.Variables[0].Classes
		mow := classes[slices.IndexFunc(classes, func(c grid.Class) bool { return c.Name == "MOW" })]
		mltest.Near(t, 0, codes, math.NaN(), float64(mow.Code), float64(mow.Code))
	}
}

func TestAGridAsCSVHasARowForEachCell(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	mltest.Must(offPortugal(t.Context(), path))
	rows := mltest.Must(read.File(t.Context(), path, read.Options{}))
	mltest.Holds(t, mltest.Read(path), "Latitude,Longitude,Depth,temperature,", "\n36.5,-12.5,1000,", ",MOW,")
	if salinity := rows.Columns[4].Text(0); rows.Rows != 2 || len(salinity) > len("36.123") {
		t.Errorf("there are %d rows, and the salinity is %s", rows.Rows, salinity)
	}
}

func TestACancelledGridLeavesTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path := mltest.Write(t, folder, "out.nc", "old")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := offPortugal(progress.With(ctx, func(stage string, done float64) {
		if stage == "Classifying atlas" && done > 0.2 {
			cancel()
		}
	}), path)
	if left := mltest.Must(os.ReadDir(folder)); !errors.Is(err, context.Canceled) || len(left) != 1 {
		t.Errorf("it gave %v, and left %v", err, left)
	}
	mltest.Holds(t, mltest.Read(path), "old")
}
