package study

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"ecotone/app/study/recipe"
	"ecotone/ml/mltest"
)

// BenchmarkFiles reads and writes a generated table of 24 features, and its study with a fitted knn.
func BenchmarkFiles(b *testing.B) {
	for _, rows := range []int{1000, 670_000} {
		d, folder := mltest.Blobs(rows, 24, 8, 1), b.TempDir()
		text := []byte("Class," + strings.Join(d.Names, ","))
		for i, y := range d.Y {
			text = fmt.Appendf(text, "\n%c", 'A'+y)
			for _, v := range d.X.Row(i) {
				text = strconv.AppendFloat(append(text, ','), v, 'f', 2, 64)
			}
		}
		data, saved := mltest.Write(b, folder, "data.csv", string(text)), filepath.Join(folder, "study"+Extension)
		s := mltest.Must(Open(data))
		mltest.Must(s.Model(b.Context(), "knn"))
		mltest.OK(b, s.Save(b.Context(), saved))
		run := func(name string, job func() error) {
			b.Run(fmt.Sprint(name, "/", rows), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					mltest.OK(b, job())
				}
			})
		}
		run("read", func() error { return mltest.Err(New(recipe.New(data)).Rows(b.Context())) })
		run("save", func() error { return s.Save(b.Context(), saved) })
		run("open", func() error { return mltest.Err(Open(saved)) })
		run("transform", func() error { return s.WriteTransformed(b.Context(), filepath.Join(folder, "out.csv")) })
	}
}
