package recipe_test

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"ecotone/app/domain"
	"ecotone/app/domain/events"
	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/ml/mltest"
	"ecotone/ml/names"
)

func parsed(text string) (recipe.Recipe, error) {
	return grammar.Read(strings.NewReader(text), "r.toml", "/data")
}

var grammar = domain.Views.Studies.Grammar

const full = `[data]
file = "a.csv"
label = "Cls"
features = ["T*", "O₂ \"µmol/kg\""]
decimal = "comma"
roles = { "T.1" = "potential temperature", Id = "none" }
[[step]]
kind = "robust"
columns = ["T*"]
low = [10, 20.5]
[[model]]
kind = "knn"
k = [1, 3]
weights = "distance"
[[model]]
kind = "knn"
[[model.step]]
kind = "minmax"
min = 0
[validation]
seed = 0
block_degrees = 5
[transect]
file = "s.csv"
[figure.regions]
samples = false
`

func TestTextRoundTrips(t *testing.T) {
	plain := func(r recipe.Recipe) recipe.Recipe { return r.Edited(func(*recipe.Recipe) {}) }
	fromWindows := "\ufeff" + strings.ReplaceAll(full, "\n", "\r\n")
	file := filepath.Join("/data", "a.csv")
	recipes := []recipe.Recipe{mltest.Must(parsed(full)), mltest.Must(parsed(fromWindows)), grammar.New(file)}
	for _, r := range recipes {
		text := string(mltest.Must(plain(r).Text()))
		again := mltest.Must(parsed(text))
		if !reflect.DeepEqual(plain(again), plain(r)) || again.Data.File != file {
			t.Errorf("%s\nreads as %#v, not %#v", text, plain(again), plain(r))
		}
	}
}

func TestCandidatesMultiplyOutInOrder(t *testing.T) {
	r := mltest.Must(parsed(full))
	candidates := mltest.Must(r.Candidates())
	mltest.Holds(t, strings.Join(names.Of(candidates, recipe.Candidate.String), "; "),
		"knn (low = 10, k = 1); knn (low = 10, k = 3); knn (low = 20.5, k = 1); knn (low = 20.5, k = 3); "+
			"knn 2 (low = 10); knn 2 (low = 20.5)")
	adopted := mltest.Must(r.Edited(func(r *recipe.Recipe) { r.Adopt(candidates[3]) }).Candidates())
	want := candidates[3].Pipeline.Key()
	if len(adopted) != 2 || adopted[0].Pipeline.Key() != want || len(adopted[1].Pipeline.Steps) != 2 {
		t.Errorf("adopting a candidate gives %v", adopted)
	}
	if len(mltest.Must(r.Candidates())) != 6 {
		t.Error("the edit changed the original")
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	const knn = "[[model]]\nkind = 'knn'\n"
	long := "[" + strings.Repeat("1,", 50) + "]"
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{"lable = 'x'", 3, `nearest is "label"`},
		{"[[models]]", 3, `nearest is "model"`},
		{"[[model]]\nkind = 'kn'", 4, `nearest is "knn"`},
		{"[[model]]\nk = 3", 3, "needs a kind"},
		{"[[model]]\nkind = knn", 4, "needs straight quotes"},
		{knn + knn + "weight = 'distance'", 7, `nearest is "weights"`},
		{knn + "weights = 'distanse'", 5, `nearest is "distance"`},
		{knn + "k = [3, 0]", 5, "from 1 to"},
		{knn + "k = []", 5, "empty"},
		{knn + "name = 'a'\n" + knn + "name = 'a'", 8, "name of its own"},
		{"label =\u00a0'x'", 3, "no-break space"},
		{knn + knn + "[[model.step]]\nkind = 'robust'\nlo = 1", 9, `nearest is "low"`},
		{"[[model]]\nkind = 'tree'\ndepth = " + long + "\nmin_leaf = " + long, 3, "too many"},
		{"features = 'T'", 3, "must be a list"},
		{"roles.T = 'potental temperature'", 3, `nearest is "potential temperature"`},
		{"[validation]\nfolds = 0", 4, "from 2 to"},
		{"[validation]\nfolds = 2.5", 4, "must be a whole number"},
		{"[validation]\ngroup = 'a'\nshuffle = true", 3, "only one of"},
		{"[transect]\ndecimal = 'comma'", 3, "no file"},
		{"[transect]\nfile = \"C:\\data\\s.csv\"", 4, "single quotes"},
	} {
		_, err := parsed("[data]\nfile = 'a.csv'\n" + c.text)
		mltest.Refused(t, err, fmt.Sprintf("r.toml, line %d:", c.line), c.cause)
	}
	mltest.Refused(t, mltest.Err(parsed("")), "names no data")
}

func TestSetTextReadsWhatPeopleType(t *testing.T) {
	low := mltest.Must(mltest.Must(grammar.New("").Declaration("robust", true)).Param("low"))
	e := recipe.Entry{Params: map[string]any{}}
	for text, want := range map[string]string{" 5 ": "5", "[5, 7.5]": "5, 7.5", "1;2 3": "1, 2, 3", "": ""} {
		if err := e.SetText(low, text); err != nil || recipe.FormatValue(e.Params["low"]) != want {
			t.Errorf("%q gives %v, %v", text, e.Params, err)
		}
	}
	mltest.Refused(t, e.SetText(low, "2,5"), "one number or two")
}

// scribble changes in place every string and number that a value refers to.
func scribble(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		scribble(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				scribble(v.Field(i))
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			scribble(v.Index(i))
			v.Index(i).SetZero()
		}
	case reflect.Map:
		for _, value := range v.Seq2() {
			scribble(value)
		}
		v.Clear()
	case reflect.Int64:
		if v.CanSet() {
			v.SetInt(99)
		}
	}
}

func TestNoEditReachesBackIntoTheRecipeThatItCameFrom(t *testing.T) {
	r := mltest.Must(parsed(strings.Replace(full, "block_degrees = 5", "", 1) + `
[[data.group]]
name = "g"
columns = ["a", "b"]
[windows]
events = "e.csv"
columns = ["Tmean"]
report_on = ["03-01"]
units = {T = "°F"}
[mixing]
tracers = ["T"]
source = [{name = "a", values = {T = 1}}]
`))
	r.Data.ClassOrder = []string{"b"}
	want := string(mltest.Must(r.Text()))
	r.Edited(func(r *recipe.Recipe) {
		for _, part := range []any{events.Windows.In(r), ocean.Mixing.In(r), r} {
			scribble(reflect.ValueOf(part))
		}
	})
	if got := string(mltest.Must(r.Text())); got != want {
		t.Errorf("the recipe was\n%s\nand became\n%s", want, got)
	}
}
