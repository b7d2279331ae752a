package labels_test

import (
	"slices"
	"strings"
	"testing"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/ml/mltest"
)

func labelsOf(t *testing.T, s *study.Study) (labels []string) {
	t.Helper()
	rows := mltest.Must(s.Rows(t.Context()))
	labels = make([]string, rows.Sheet.Rows)
	for i, row := range rows.Source {
		labels[row] = rows.Classes[rows.Data.Y[i]].Name
	}
	return labels
}

func withLabels(t *testing.T, labels string) (*study.Study, error) {
	t.Helper()
	folder := t.TempDir()
	mltest.Write(t, folder, "a.csv", "Salinity,Theta,Depth\n35.1,2,100\n35.5,5,100\n35.5,5,900\n38,5,100\n35.5,,100\n")
	return studytest.Open(mltest.Write(t, folder, "r.toml", "[data]\nfile = 'a.csv'\n[labels]\n"+labels))
}

const widePolygon = "by = 'polygons'\n[[labels.polygon]]\nname = 'Wide, \"old\"'\npoints = [[35, 0], [37, 0], [37, 9], [35, 9]]\n"

func TestTheSmallestPolygonAtARowsDepthLabelsIt(t *testing.T) {
	s := mltest.Must(withLabels(t, widePolygon+"[[labels.polygon]]\nname = 'MW'\nlong_name = 'Mediterranean'\npoints = [[35.2, 4], [36, 4], [35.5, 7]]\ndepth = [500, 1500]"))
	if got := labelsOf(t, s); !slices.Equal(got, []string{`Wide, "old"`, `Wide, "old"`, "MW", "", ""}) {
		t.Errorf("got %q", got)
	}
	rows := mltest.Must(s.Rows(t.Context()))
	mltest.Holds(t, strings.Join(rows.Notes, " ")+rows.Classes[0].LongName, "only how well a model repeats them", "2 rows with no label", "Mediterranean")
	s.Edited(func(r *recipe.Recipe) { r.Labels.Polygons[1].Points[0][0], r.Labels.Polygons[1].Depth[0] = 0, 0 })
	if p := s.Recipe().Labels.Polygons[1]; p.Points[0][0] != 35.2 || p.Depth[0] != 500 {
		t.Error("an edit changed the recipe that it came from")
	}
}

func TestFaultyLabelsAreExplained(t *testing.T) {
	for labels, want := range map[string]string{
		widePolygon:                                           "fewer than two classes",
		widePolygon + "depth = [9, 1]":                        "line 8: depth must be the top",
		widePolygon + "depht = [1, 9]":                        `nearest is "depth"`,
		"x = 'Salinty'\n" + widePolygon:                       `nearest is "Salinity"`,
		"by = 'clusters'\nmethod = 'km'":                      "line 5",
		"by = 'clusters'\ncount = 1":                          "from 2 to 30",
		"by = 'clusters'\ncount = 4":                          "fewer different rows",
		"count = 4":                                           "say how to label",
		"by = 'clusters'\ncount = 2\nnames = ['a', 'b', 'c']": "3 names for 2 clusters",
		"by = 'polygons'\n[[labels.polygon]]\nname = 'a'\npoints = [[1, 2], [3], [4, nan]]": "three or more points",
	} {
		s, err := withLabels(t, labels)
		if err == nil {
			_, err = s.Rows(t.Context())
		}
		mltest.Refused(t, err, want)
	}
}

func TestEqualNamesMergeClustersAndASavedStudyKeepsThem(t *testing.T) {
	s := studytest.Example("a03").Edited(func(r *recipe.Recipe) {
		r.Labels = recipe.Labels{By: recipe.ByClusters, Count: 3, Names: []string{"Upper", "Upper"}}
	})
	// As if another release had clustered otherwise.
	mltest.Must(s.Rows(t.Context()))
	snap := mltest.Must(s.Snapshot(t.Context()))
	snap.Partition = &study.Partition{Of: slices.Repeat([]int32{0, 1, 2}, 930)}
	s = studytest.Reopened(t, mltest.Must(s.Domains().Restore(t.Context(), snap)))
	s = s.Edited(func(r *recipe.Recipe) { r.Labels.Rename(2, "Deep") })
	if got := labelsOf(t, s)[:4]; !slices.Equal(got, []string{"Upper", "Upper", "Deep", "Upper"}) {
		t.Errorf("got %q", got)
	}
	snap.Partition.Of[0] = 3
	mltest.Refused(t, mltest.Err(s.Domains().Restore(t.Context(), snap)), "labels do not match")
}
