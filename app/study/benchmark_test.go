package study_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"ecotone/app/archive"
	"ecotone/app/domain"
	"ecotone/app/output"
	"ecotone/app/recipe"
	"ecotone/app/studytest"
	"ecotone/ml/mltest"
)

// BenchmarkFiles reads and writes a generated table of 24 features, and its study with a fitted knn.
func BenchmarkFiles(b *testing.B) {
	for _, rows := range []int{1000, 670_000} {
		d, folder := mltest.Blobs(rows, 24, 8, 1), b.TempDir()
		text := []byte("Class," + strings.Join(d.Schema.Names(), ","))
		for i, y := range d.Y {
			text = fmt.Appendf(text, "\n%c", 'A'+y)
			for _, v := range d.X.Row(i) {
				text = strconv.AppendFloat(append(text, ','), v, 'f', 2, 64)
			}
		}
		data, saved := mltest.Write(b, folder, "data.csv", string(text)), filepath.Join(folder, "study"+archive.Extension)
		s := mltest.Must(studytest.Open(data))
		mltest.Must(s.Model(b.Context(), "knn"))
		mltest.OK(b, archive.Save(b.Context(), s, saved))
		run := func(name string, job func() error) {
			b.Run(fmt.Sprint(name, "/", rows), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					mltest.OK(b, job())
				}
			})
		}
		run("read", func() error {
			return mltest.Err(domain.Views.Studies.New(domain.Views.Studies.Grammar.New(data)).Rows(b.Context()))
		})
		run("save", func() error { return archive.Save(b.Context(), s, saved) })
		run("open", func() error { return mltest.Err(studytest.Open(saved)) })
		run("transform", func() error { return output.Transformed(b.Context(), s, filepath.Join(folder, "out.csv")) })
	}
}

func BenchmarkPredict(b *testing.B) {
	s, random := studytest.Waters(), rand.New(rand.NewPCG(1, 0))
	x, model := mltest.Must(s.Rows(b.Context())).Data.X, mltest.Must(s.Model(b.Context(), "knn"))
	for _, rows := range []int{1000, 1_000_000} {
		text := []byte("Salinity_PSU,Theta_C\n")
		for range rows {
			row := x.Row(random.IntN(x.Rows))
			text = fmt.Appendf(text, "%.4f,%.4f\n", row[0]+0.04*random.NormFloat64(), row[1]+0.4*random.NormFloat64())
		}
		input, out := recipe.Source{File: mltest.Write(b, b.TempDir(), "in.csv", string(text))}, filepath.Join(b.TempDir(), "out.csv")
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				mltest.Must((output.Prediction{Model: model, Input: recipe.Apply{Source: input}}).Write(b.Context(), s, out))
			}
		})
	}
}

// BenchmarkChoosingFolds times the search for clumps in the Köppen table, whose rows are ready.
func BenchmarkChoosingFolds(b *testing.B) {
	s := mltest.Must(studytest.Open(mltest.Shared(b, "climate/reference/koppen.csv.gz")))
	mltest.Must(s.Rows(b.Context()))
	seed := int64(0)
	for b.Loop() {
		seed++
		next := s.Edited(func(r *recipe.Recipe) { r.Validation.Seed = new(seed) })
		mltest.Must(next.Split(b.Context()))
	}
}
