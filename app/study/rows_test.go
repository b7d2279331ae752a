package study_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/ml/mltest"
	"ecotone/ml/names"
)

func TestRowsSayWhatWasLeftOutOrMerged(t *testing.T) {
	s := mltest.Must(studytest.Open(mltest.Write(t, t.TempDir(), "a.csv", "Class,a,b\nx,1,2\nx,2,\nx,2,1\nX,3,4\n,4,5\ny,5,7\n")))
	s = s.Edited(func(r *recipe.Recipe) { r.Data.Missing = recipe.Drop })
	rows := mltest.Must(s.Rows(t.Context()))
	mltest.Holds(t, strings.Join(rows.Notes, " "), "1 row with a missing feature", "1 row with no label", "X as x")
	if !slices.Equal(rows.Source, []int{0, 2, 3, 5}) || !slices.Equal(rows.Data.Y, []int32{0, 0, 0, 1}) {
		t.Errorf("kept rows %v as %v", rows.Source, rows.Data.Y)
	}
}

func TestRunsOfColumnsAreGroups(t *testing.T) {
	for header, want := range map[string]string{
		"Lat,T01,T02,T03,P01,P02,P03,x":                      "T01..T03 P01..P03",
		"x,t_jan,t_feb,t_mar,rain Jan,rain Feb,rain March,y": "t_jan..t_mar rain Jan..rain March",
		"a1,a2,b3,b4,c1,c3,c5,d":                             "",
		"wc2.1_9,wc2.1_10,wc2.1_11,x,y,z,u,v":                "wc2.1_9..wc2.1_11",
	} {
		sheet := mltest.Must(studytest.FromText(t, header+"\n1,2,3,4,5,6,7,8\n2,1,4,3,6,5,8,7\n").Sheet(t.Context()))
		if got := strings.Join(names.Of(sheet.Groups, func(g study.Group) string { return g.Name }), " "); got != want {
			t.Errorf("%s has the groups %q, want %q", header, got, want)
		}
	}
}

func TestASampleKeepsEveryClassAndItsOwnRows(t *testing.T) {
	rows := mltest.Must(studytest.Waters().Edited(func(r *recipe.Recipe) { r.Data.Sample = 180 }).Rows(t.Context()))
	if !slices.Equal(rows.Data.Counts(), slices.Repeat([]int{20}, 9)) {
		t.Errorf("the classes have %v rows", rows.Data.Counts())
	}
	for row, source := range rows.Source {
		if got := rows.Sheet.Columns[0].Text(source); got != rows.Classes[rows.Data.Y[row]].Label {
			t.Fatalf("row %d is labelled %s in the sheet", row, got)
		}
	}
}

func TestALabelThatIsPassedOverIsNoFeature(t *testing.T) {
	s := studytest.FromText(t, studytest.Lines("Class,Facies,a,b", 20, func(i int) string { return fmt.Sprintf("%d,%c,%d,%d", i%2, 'x'+i%2, i*7%11, i*5%13) }))
	if got := mltest.Must(s.Edited(func(r *recipe.Recipe) { r.Data.Label = "Facies" }).Rows(t.Context())).Data.Schema.Names(); !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("the features are %v", got)
	}
}

func TestTheSafestSplitIsChosen(t *testing.T) {
	for want, s := range map[string]*study.Study{
		"whole stations": studytest.Small(t, studytest.Stations), "whole years": studytest.Small(t, "WaterMass,Salinity,Theta,Year"),
		"shuffled rows": studytest.Small(t, "WaterMass,Salinity,Theta,Other"), "whole 10° blocks": studytest.Waters(),
		"6 folds given by Station": studytest.Small(t, studytest.Stations).Edited(func(r *recipe.Recipe) { r.Validation.FoldColumn = "station" }),
	} {
		mltest.Holds(t, mltest.Must(s.Split(t.Context())).How, want)
	}
}

func TestAFewYearsAreStillHeldOutWhole(t *testing.T) {
	s := studytest.FromText(t, studytest.Lines("Class,Year,a,b", 30, func(i int) string { return fmt.Sprintf("%c,%d,%d,%d", 'x'+i%2, 2001+i/10, i*7%11, i*5%13) }))
	mltest.Holds(t, mltest.Must(s.Split(t.Context())).How, "3 folds, whole years")
}
