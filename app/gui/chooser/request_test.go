package chooser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ecotone/ml/mltest"
)

func TestTypedPaths(t *testing.T) {
	folder, home := t.TempDir(), mltest.Must(os.UserHomeDir())
	file := filepath.Join(folder, "a b+3.csv")
	address := "file:///" + strings.TrimPrefix(filepath.ToSlash(folder), "/") + "/a%20b+3.csv\r\n"
	for text, want := range map[string]string{
		"a b+3.csv": file, " " + file + " ": file, `"` + file + `"`: file, "'" + file + "'": file, address: file,
		"": folder, "..": filepath.Dir(folder), "~": home, "~/x": filepath.Join(home, "x"),
		"~x": filepath.Join(folder, "~x"), "100%20.csv": filepath.Join(folder, "100%20.csv"),
	} {
		if got := Typed(folder, text); got != want {
			t.Errorf("%q is taken for %q, not %q", text, got, want)
		}
	}
}
