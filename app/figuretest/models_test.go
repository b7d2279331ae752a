package figuretest

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/mltest"
)

func checkConfusion(t *testing.T, d *drawing) {
	p := d.panels(1)[0]
	p.titled("Predicted", "True class")
	expect(t, slices.Equal(p.x.labels, waterMasses) && p.x.rises(), "the classes run across", p.x)
	expect(t, slices.Equal(p.y.labels, waterMasses) && !p.y.rises(), "the classes run down", p.y)
	rows, columns, right := make([]float64, 9), make([]float64, 9), 0.0
	for _, count := range p.labels() {
		row, column := int(math.Round(count.at.y)), int(math.Round(count.at.x))
		rows[row] += number(count.words)
		columns[column] += number(count.words)
		if row == column {
			right += number(count.words)
		}
	}
	mltest.Near(t, 0, rows, slices.Repeat([]float64{80}, 9)...)
	expect(t, !slices.Equal(columns, rows), "the matrix differs from its transpose", columns)
	mltest.Near(t, 0.05, []float64{100 * right / 720}, d.stated(`Accuracy ([\d.]+)%`))
}

func checkPrecisionRecall(t *testing.T, d *drawing) {
	p := d.panels(1)[0]
	p.titled("Recall", "Precision")
	for _, model := range []string{"Nearest neighbours", "Decision tree", "Neural network"} {
		curve := p.lines(d.key(`[\d.]+  ` + model))[0]
		mltest.Near(t, 0.01, []float64{areaBeneath(curve)}, d.stated(`([\d.]+)  `+model))
	}
}

func checkReliability(t *testing.T, d *drawing) {
	panels := d.panels(2)
	curves, counts := panels[0], panels[1]
	curves.titled("Confidence", "Share that is right")
	diagonal := curves.lines(d.key("As often right as sure"))[0].points
	mltest.Near(t, 0.01, []float64{diagonal[0].x, diagonal[0].y, diagonal[1].x, diagonal[1].y}, 0, 0, 1, 1)
	// One neighbour is always sure, and is right in 710 of 720 rows.
	raw := curves.dots(d.key("Raw, Brier score .*"))[0]
	mltest.Near(t, 0.002, []float64{raw.x, raw.y}, 1, 710.0/720)
	counts.titled("Rows at each confidence", "")
	mltest.Near(t, 3, []float64{counts.shapes()[0].max.x, counts.shapes()[1].max.x}, 720, 720)
}

func checkSearch(t *testing.T, d *drawing) {
	p := d.panels(1)[0]
	p.titled("", "Accuracy (%)")
	expect(t, slices.Equal(p.x.labels, []string{"1", "5", "25"}), "the values of k run across", p.x)
	scores, band := ys(p.dots("")), p.shapes()[0]
	mltest.Near(t, 0.02, []float64{scores[0], slices.Max(scores)}, 100*710.0/720, 100*710.0/720)
	expect(t, band.min.y < slices.Min(scores) && band.max.y > slices.Max(scores), "the band holds the scores", band)
}

func checkImportance(t *testing.T, d *drawing) {
	d.says("720 held-out rows")
	p := d.panels(1)[0]
	p.titled("Fall in accuracy (percentage points)", "")
	expect(t, p.y.labels[0] == "Theta_C" && !p.y.rises(), "the greatest is on top", p.y)
	lengths := []float64{p.shapes()[0].max.x, p.shapes()[1].max.x}
	mltest.Near(t, 0.2, lengths, number(p.labels()[0].words), number(p.labels()[1].words))
	expect(t, lengths[1] > 20 && lengths[0] < 100*8.0/9, "both count, and neither falls below chance", lengths)
}

func checkDependence(t *testing.T, d *drawing) {
	p := d.panels(1)[0]
	p.titled("Practical salinity", "Mean probability (%)")
	first, last := 0.0, 0.0
	for _, class := range waterMasses {
		curve := ys(p.lines(d.key(class))[0].points)
		first += curve[0]
		last += curve[len(curve)-1]
	}
	mltest.Near(t, 0.5, []float64{first, last}, 100, 100)
	fresh := ys(p.lines(d.key("AAIW"))[0].points)
	expect(t, slices.Max(fresh[:10]) > 15 && fresh[len(fresh)-1] < 1, "AAIW is likely only where fresh", fresh)
}

func checkLoss(t *testing.T, d *drawing) {
	p := d.panels(1)[0]
	p.titled("Pass", "Loss")
	passes := p.dots(d.key("Neural network"))
	first, last := passes[0], passes[len(passes)-1]
	mltest.Near(t, 0.01, []float64{first.x, last.x, float64(len(passes))}, 1, 8, 8)
	expect(t, last.y < first.y, "the loss falls", passes)
	mltest.Near(t, 0.4, []float64{first.y}, math.Log(9)) // that of guessing among nine classes
}

func checkTree(t *testing.T, d *drawing) {
	d.says("Yes goes left", "Theta_C ≤ 6.3475 720 rows")
	root, cold := d.find("720 rows").at, d.find("400 rows").at
	expect(t, cold.x < root.x && cold.y < root.y, "the cold rows go down to the left", root, cold)
	expect(t, d.find("yes").at.x < root.x && d.find("no").at.x > root.x, "yes is on the left, and no on the right")
	inLeaves := 0.0
	for i, line := range d.texts {
		if slices.Contains(waterMasses, line.words) {
			inLeaves += number(strings.TrimSuffix(d.texts[i+2].words, " rows"))
		}
	}
	mltest.Near(t, 0, []float64{inLeaves}, 720)
}

func checkSplits(t *testing.T, d *drawing) {
	panels := d.panels(2)
	impurity, gain := panels[0], panels[1]
	impurity.titled("", "Gini impurity")
	gain.titled("Threshold: Practical salinity", "Information gain")
	parent := impurity.lines(d.key("Parent"))[0].points[0].y
	peak, marked := gain.lines(d.key("Gain"))[0].bounds().max.y, gain.dots("")[0]
	best := d.stated(`with gain ([\d.]+)`)
	mltest.Near(t, 0.002, []float64{parent, peak, marked.y, marked.x}, 8.0/9, best, best, d.stated(`≤ ([\d.]+)`))
}

func checkFolds(t *testing.T, d *drawing) {
	d.says("Held out: ", "Fold 1", "Fold 5")
	p := d.panels(1)[0]
	expect(t, p.x.rises(), "the axis runs from left to right", p.x)
	rows := 0.0
	for fold := range 5 {
		rows += d.stated(fmt.Sprintf(`Fold %d\D+(\d+) rows`, fold+1))
	}
	mltest.Near(t, 0, []float64{rows}, 720)
}
