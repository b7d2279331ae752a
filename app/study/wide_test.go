package study_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"ecotone/app/studytest"
	"ecotone/ml/mltest"
)

func TestImportanceOfASpectrumFindsItsBand(t *testing.T) {
	const columns, rows = 240, 40
	header, random := "Class", rand.New(rand.NewPCG(1, 2))
	for j := range columns {
		header += fmt.Sprint(",nm", j)
	}
	s := studytest.FromText(t, studytest.Lines(header, rows, func(i int) string {
		cells := []string{fmt.Sprint("mineral", i%2)}
		for j := range columns {
			v := random.NormFloat64()
			if j >= 60 && j < 72 {
				v += float64(8 * (i % 2))
			}
			cells = append(cells, fmt.Sprintf("%.3f", v))
		}
		return strings.Join(cells, ",")
	}))
	found := mltest.Must(s.Importance(t.Context(), mltest.Must(s.Model(t.Context(), "knn"))))
	best := floats.MaxIdx(found.Features)
	if len(found.Names) != 20 || found.Names[best] != "nm60..nm71" || found.Features[best] < 0.3 {
		t.Errorf("the runs %v have the falls %.2f", found.Names, found.Features)
	}
}
