package archive_test

import (
	"archive/zip"
	"io"
	"io/fs"
	"strings"
	"testing"
	"time"

	"ecotone/app/archive"
	"ecotone/app/domain"
	"ecotone/app/studytest"
	"ecotone/ml/mltest"
)

// withRecipe copies a study file with a text replaced in its recipe, which gets the given time if that is not zero.
func withRecipe(t *testing.T, path, old, replacement string, modified time.Time) string {
	t.Helper()
	from := mltest.Must(zip.OpenReader(path))
	defer from.Close()
	var content strings.Builder
	to := zip.NewWriter(&content)
	for _, f := range from.File {
		if f.Name != "recipe.toml" {
			mltest.OK(t, to.Copy(f))
			continue
		}
		text := string(mltest.Must(fs.ReadFile(from, f.Name)))
		mltest.Holds(t, text, old)
		w := mltest.Must(to.CreateHeader(&zip.FileHeader{Name: f.Name, Modified: modified}))
		mltest.Must(io.WriteString(w, strings.Replace(text, old, replacement, 1)))
	}
	mltest.OK(t, to.Close())
	return mltest.Write(t, t.TempDir(), "edited"+archive.Extension, content.String())
}

func TestARecipeChangedByHandIsScoredAgain(t *testing.T) {
	const released = "testdata/format-1-labels" + archive.Extension
	current := studytest.Saved(t, studytest.Trained(t, studytest.Waters()))
	later := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for name, path := range map[string]string{
		"this format":            withRecipe(t, current, "k = 5", "k = 1", time.Time{}),
		"format 1, by its model": withRecipe(t, released, "k = 5", "k = 1", time.Time{}),
		"format 1, by its time":  withRecipe(t, released, "count = 3", "count = 3\nseed = 9", later),
	} {
		s, notes, err := domain.Open(path)
		mltest.OK(t, err)
		if known := studytest.Known(t, s); known != "" || len(notes) != 1 {
			t.Errorf("%s: it keeps %q, with the notes %q", name, known, notes)
		}
		mltest.Holds(t, studytest.Known(t, studytest.Trained(t, s)), studytest.Everything)
	}
	unchanged := withRecipe(t, current, "k = 5", "k = 5", later)
	mltest.Holds(t, studytest.Known(t, mltest.Must(studytest.Open(unchanged))), studytest.Everything)
}
