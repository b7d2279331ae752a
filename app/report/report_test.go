package report

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"ecotone/app/domain"
	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/assets"
	"ecotone/ml/mltest"
)

func written(t *testing.T, s *study.Study, title string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.html")
	mltest.OK(t, mltest.Must(New(t.Context(), domain.Views, s, title, "1.2")).Save(path))
	return mltest.Read(path)
}

func TestThePageHasTheWholeStudy(t *testing.T) {
	s := mltest.Must(domain.OpenExample(assets.Examples[0]))
	page := written(t, s.With(s.Recipe().Edited(func(r *recipe.Recipe) {
		waters := []ocean.Water{{Name: "AAIW"}, {Name: "NADW"}}
		*ocean.Mixing.In(r) = ocean.MixingTable{Tracers: r.Data.Features, Sources: waters}
		r.Set("regions", "x", "Theta_C")
	})), "Atlantic")
	mltest.Holds(t, page,
		"We used 720 samples", "blocks held out", "nearest neighbours (k = 5", "Tomczak", "Ecotone 1.2",
		"<h3>Shares</h3>", "<h3>Mixing polygon</h3>", "Cut to 40 of 2,655 rows", "[[mixing.source]]",
		`src="data:image/png;base64,`, "Decision regions is left out: choose two different features")
	if len(page) > 5<<20 || strings.Count(page, " src=") != strings.Count(page, ` src="data:`) {
		t.Errorf("the page of %d bytes is too large, or needs other files", len(page))
	}
}

func TestTextFromTheDataStaysText(t *testing.T) {
	folder, text := t.TempDir(), "<u>x</u>,Class\n"
	for i := range 40 {
		text += fmt.Sprintf("%d.5,<script>%d\n", i, i/20)
	}
	page := written(t, mltest.Must(studytest.Open(mltest.Write(t, folder, "data.csv", text))), "<b>title")
	mltest.Holds(t, page, "&lt;script&gt;1", "&lt;u&gt;x", "&lt;b&gt;title")
	for _, raw := range []string{"<script", "<u>", "<b>", folder} {
		if strings.Contains(page, raw) {
			t.Errorf("the page has %s", raw)
		}
	}
}

func TestUnlabelledDataMakeAPageUnlessCancelled(t *testing.T) {
	s := domain.Views.Studies.New(domain.Views.Studies.Grammar.New(recipe.Builtin + "woce-a03-bottles.csv"))
	mltest.Holds(t, written(t, s, "A03"), "We used the 2,790 samples", "Oxygen_umol_kg")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	mltest.Refused(t, mltest.Err(New(ctx, domain.Views, s, "", "")), "canceled")
	mltest.Refused(t, CheckName("data.csv"), "should end in .html")
}

func TestValuesOfAnySizeAreDrawn(t *testing.T) {
	d := mltest.Blobs(30, 2, 2, 1)
	for _, c := range []struct{ offset, scale float64 }{{0, 1e-320}, {0, 1e-95}, {35, 1e-14}, {9e14, 1}} {
		s := studytest.FromText(t, studytest.Lines("u,v,Class", d.X.Rows, func(i int) string {
			return fmt.Sprintf("%g,%g,c%d", c.offset+c.scale*d.X.Row(i)[0], c.offset+c.scale*d.X.Row(i)[1], d.Y[i])
		}))
		if faults := mltest.Must(New(t.Context(), domain.Views, s, "", "")).Faults; faults != nil {
			t.Errorf("%+v: %q", c, faults)
		}
	}
}

func TestMethodsNameAColumnThatHasAUnitAndNoRole(t *testing.T) {
	s := studytest.FromText(t, studytest.Lines("Class,OXYGEN\n,UMOL/KG", 30, func(i int) string {
		return fmt.Sprintf("c%d,%d.5", i%2, i*7%23)
	}))
	mltest.Holds(t, mltest.Must(New(t.Context(), domain.Views, s, "", "")).Methods, "1 feature (Oxygen (µmol kg⁻¹))")
}
