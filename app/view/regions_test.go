package view_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/app/view"
	"ecotone/ml/mltest"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

// hiddenClasses has three classes that its first two features say nothing of, with a gap and a column of text.
func hiddenClasses(t *testing.T, settings recipe.Settings) *study.Study {
	t.Helper()
	noise := mltest.Blobs(150, 6, 1, 1).X
	text := studytest.Lines("Class,a,b,c,d,e,f,Rock", noise.Rows, func(i int) string {
		row := noise.Row(i)
		row[3+i%3] += 12
		cells := strings.Fields(strings.Trim(fmt.Sprintf("%.3f", row), "[]"))
		if i == 7 {
			cells[0] = ""
		}
		return fmt.Sprintf("%c,%s,%s", 'P'+i%3, strings.Join(cells, ","), []string{"lava", "tuff"}[i/7%2])
	})
	return studytest.FromText(t, text).Edited(func(r *recipe.Recipe) {
		r.Data.Missing = "fill"
		for name, value := range settings {
			r.Set("regions", name, value)
		}
	})
}

func statedShare(t *testing.T, p plots.Panel) float64 {
	t.Helper()
	found := regexp.MustCompile(`answer for (\d+)% of samples`).FindStringSubmatch(p.Title)
	if found == nil {
		t.Fatalf("%q states no share", p.Title)
	}
	return mltest.Must(strconv.ParseFloat(found[1], 64))
}

func samplesOf(p plots.Panel) (points plotter.Points) {
	for _, layer := range p.Plotters {
		if own, ok := layer.(plotter.Points); ok {
			points = own
		}
	}
	return points
}

func TestRegionsStateTheShareOfSamplesWhoseAnswerTheyShow(t *testing.T) {
	for across, c := range map[string]struct {
		settings    recipe.Settings
		least, most float64
	}{
		"Discriminant": {nil, 97, 100},
		"e":            {recipe.Settings{"x": "e", "y": "f"}, 97, 100},
		"a":            {recipe.Settings{"hold c": 0.5}, 0, 45},
	} {
		s := hiddenClasses(t, c.settings)
		prepared := mltest.Must(regions(s, "regions").Prepare(t.Context(), s, nil))
		mltest.OK(t, prepared.Check())
		panel := mltest.Must(prepared.Build(t.Context())).Figure.Panels[1]
		rows, tree := mltest.Must(s.Rows(t.Context())), mltest.Must(s.Model(t.Context(), "tree"))
		answers := mltest.Must(tree.Predict(t.Context(), rows.Data.X)).Class
		samples, agree := samplesOf(panel), 0.0
		for row, class := range answers {
			if strings.HasPrefix(panel.Readout(samples.X[row], samples.Y[row]), rows.Classes[class].Name) {
				agree += 100 / float64(len(answers))
			}
		}
		share := statedShare(t, panel)
		mltest.Near(t, 1.5, []float64{share}, agree)
		if !strings.HasPrefix(panel.X.Label, across) || share < c.least || share > c.most {
			t.Errorf("with %v, %q is across and the share is %v%%", c.settings, panel.X.Label, share)
		}
	}
}

func TestTheBestPlaneAnswersClicksAndOutlines(t *testing.T) {
	s := hiddenClasses(t, recipe.Settings{"axes": "best plane", "x": "a", "hold c": 1})
	prepared := mltest.Must(regions(s, "regions").Prepare(t.Context(), s, nil))
	mltest.OK(t, prepared.Check()) // the settings of other axes lie idle
	out := mltest.Must(prepared.Build(t.Context()))
	samples := samplesOf(out.Figure.Panels[1])
	x, y := samples.X[1], samples.Y[1]
	mltest.Holds(t, mltest.Must(out.Interactions.Click(t.Context(), 1, shape.Point{x, y})).Text, "tree says Q, because")
	around := shape.Polygon{{x - 1e-6, y - 1e-6}, {x + 1e-6, y - 1e-6}, {x, y + 1e-6}}
	selection := mltest.Must(out.Interactions.Outline(t.Context(), 1, around)).Selection
	if picked := selection.InTraining(mltest.Must(s.Rows(t.Context()))); !picked[1] || view.CountOf(picked) != 1 {
		t.Errorf("an outline around one sample picks %d", view.CountOf(picked))
	}
}

func TestRegionsShowMostAnswersOfRealTables(t *testing.T) {
	for file, least := range map[string]float64{"": 60, "Ueki2018.csv": 72, "Plavsa2018.csv": 99} {
		t.Run(file, func(t *testing.T) {
			s := studytest.Example("climates")
			if file != "" {
				s = mltest.Must(studytest.Open(mltest.Shared(t, "tables/reference/"+file)))
			}
			if file == "Plavsa2018.csv" {
				s = s.Edited(func(r *recipe.Recipe) { r.Data.Label = "Mineralized" })
			}
			for _, panel := range mltest.Must(regions(s, "regions").Build(t.Context(), s)).Figure.Panels {
				if statedShare(t, panel) < least {
					t.Errorf("%s, under %v%%", panel.Title, least)
				}
			}
		})
	}
}
