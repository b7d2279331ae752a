package clitest

import "testing"

func TestWaterMasses(t *testing.T) {
	newTranscript(t).run(
		"example",
		"example water-masses .",
		"inspect atlantic-samples.csv",
		"inspect atlantic-samples.csv --json",
		"inspect woce-a03-bottles.csv --role Theta_C=conservative_temperature",
		"evaluate recipe.toml",
		"evaluate recipe.toml --json",
		"evaluate atlantic-samples.csv",
		"transform recipe.toml -o scaled.csv",
		"train recipe.toml -o a.ecotone",
		"inspect a.ecotone",
		"evaluate a.ecotone",
		"predict a.ecotone section-atlantic-36n.csv -o best.csv",
		"predict a.ecotone woce-a03-bottles.csv --model tree --probabilities -o tree.csv",
		"predict recipe.toml atlantic-samples.csv --model knn -o knn.csv",
		"table a.ecotone columns",
		"table a.ecotone statistics",
		"table a.ecotone per-class",
		"table recipe.toml per-class --set candidate=tree",
		"table a.ecotone rules",
		"table a.ecotone leaderboard",
		"table a.ecotone leaderboard -o leaderboard.csv",
		"table a.ecotone shares",
		"plot a.ecotone --figure regions --size 400x300 -o regions.png",
		"report a.ecotone --title Atlantic -o a.html",
	)
}

func TestClimates(t *testing.T) {
	s := newTranscript(t)
	s.write("rules.toml", `
data = {file = "koppen-1991-2020.csv.gz", features = ["T*", "P01..P12"], sample = 2000}
labels = {by = "koppen"}
model = [{kind = "lda"}]
`)
	s.run(
		"example climates .",
		"inspect koppen-1991-2020.csv.gz",
		"train recipe.toml -o c.ecotone",
		"evaluate c.ecotone",
		"transform c.ecotone -o components.csv",
		"predict c.ecotone koppen-1991-2020.csv.gz --model lda -o world.csv",
		"table c.ecotone lambda",
		"table c.ecotone per-class",
		"evaluate rules.toml",
		"report rules.toml -o rules.html",
	)
}

func TestBlossom(t *testing.T) {
	newTranscript(t).run(
		"example blossom .",
		"inspect washington-weather.csv.gz",
		"inspect recipe.toml",
		"train recipe.toml -o b.ecotone",
		"evaluate b.ecotone",
		"evaluate b.ecotone --json",
		"transform b.ecotone -o windows.csv",
		"forecast b.ecotone washington-2021.csv",
		"forecast b.ecotone washington-2021.csv --on 2021-03-01 --json",
		"forecast b.ecotone washington-weather.csv.gz --on 2020-03-15",
		"forecast b.ecotone washington-2021.csv --on 2021-01-31",
		"forecast b.ecotone washington-2021.csv --on 2021-03-25",
		"forecast b.ecotone washington-2021.csv --warmer 4",
		"table b.ecotone leaderboard",
		"table b.ecotone thermal-time",
		"table b.ecotone forecast-errors",
		"report b.ecotone -o b.html",
		"forecast b.ecotone washington-2021.csv --model knn",
		"forecast b.ecotone washington-2021.csv --on 2020-08-01",
		"forecast b.ecotone washington-2021.csv --on 2023-03-01",
		"forecast b.ecotone washington-2021.csv --warmer 9",
		"forecast b.ecotone washington-2021.csv --on March",
		"forecast b.ecotone washington-bloom.csv",
		"predict b.ecotone washington-2021.csv --model thermal-time -o days.csv",
	)
}

func TestLabelsAndMixing(t *testing.T) {
	s := newTranscript(t)
	const bottles = `
data = {file = "woce-a03-bottles.csv"}
step = [{kind = "standard"}]
model = [{kind = "qda"}]
`
	s.write("clusters.toml", bottles+`labels = {by = "clusters", method = "k-means", count = 3}`)
	s.write("polygons.toml", bottles+`
[labels]
by = "polygons"
polygon = [
  {name = "MW", long_name = "Mediterranean Water", points = [[35.3, 6], [36.5, 11], [36.2, 13], [35.3, 9]]},
  {name = "NADW", points = [[34.8, 1.5], [35, 1.5], [35, 4], [34.8, 4]], depth = [1500, 6000]},
]

[transect]
file = "woce-a03-bottles.csv"

[mixing]
tracers = ["Theta_C", "Salinity_PSU"]
source = [{name = "NADW"}, {name = "MW"}, {name = "Central", values = {Theta_C = 18, Salinity_PSU = 36.5}}]
`)
	s.run(
		"example a03 .",
		"evaluate recipe.toml",
		"evaluate clusters.toml",
		"transform clusters.toml -o clusters.csv",
		"evaluate polygons.toml",
		"table polygons.toml shares",
		"table polygons.toml fractions -o fractions.csv",
	)
}

const samples = `data = {file = "builtin:atlantic-samples.csv"}` + "\n"

func TestSearchesAndFolds(t *testing.T) {
	s := newTranscript(t)
	s.write("search.toml", samples+`
step = [{kind = "robust"}, {kind = "pca", components = [1, 2]}]
model = [
  {kind = "knn", k = [3, 15, 9000]},
  {kind = "tree", name = "raw tree", depth = 3, alone = true},
  {kind = "nearest-mean", step = [{kind = "smote"}]},
]
validation = {block_degrees = 20, folds = 3, seed = 4, also_shuffled = true}
`)
	s.write("shuffled.toml", samples+`
model = [{kind = "forest", trees = 10}, {kind = "lda", chosen = true}]
validation = {shuffle = true}
class = [{label = "STUW", name = "Surface", color = "#66ccee"}]
`)
	s.write("groups.toml", `
model = [{kind = "qda"}]
validation = {group = "Longitude"}

[data]
file = "builtin:atlantic-samples.csv"
derive = ["sigma0"]
features = ["Theta_C", "Depth_m"]
class_order = ["NADW"]
`)
	s.write("new.csv", "Salinity_PSU,Theta_C\n36.8,25\n34.9,2.5\n")
	s.run(
		"evaluate search.toml",
		"train search.toml -o search.ecotone",
		"table search.ecotone rules",
		"evaluate shuffled.toml",
		"predict shuffled.toml new.csv -o named.csv",
		"inspect groups.toml",
		"evaluate groups.toml --json",
	)
}

// TestUntidyTable reads invented rows with decimal commas, gaps, a constant column and labels in mixed case.
func TestUntidyTable(t *testing.T) {
	s := newTranscript(t)
	s.write("rocks.csv", `Length;Width;Batch;Class
1,0;2,1;7;basalt
1,2;2,4;7;Basalt
0,9;;7;basalt
1,4;1,9;7;basalt
1,1;2,2;7;basalt
1,3;2,0;7;basalt
3,0;0,4;7;granite
3,3;0,7;7;granite
2,8;0,5;7;
3,1;0,2;7;granite
2,9;0,9;7;granite
3,4;0,6;7;granite
`)
	s.write("rocks.toml", `
data = {file = "rocks.csv"}
step = [{kind = "minmax"}]
model = [{kind = "nearest-mean"}]
`)
	s.write("new.csv", "Note,Width,Length\n\"near, dark\",2,1\ngap,,3\nfar,40,90\n")
	s.run(
		"inspect rocks.csv",
		"inspect rocks.csv --json",
		"inspect rocks.csv --decimal point",
		"evaluate rocks.toml",
		"transform rocks.toml -o scaled.csv",
		"predict rocks.toml new.csv --probabilities -o out.csv",
	)
}

func TestErrors(t *testing.T) {
	s := newTranscript(t)
	for name, content := range map[string]string{
		"empty.csv":     "",
		"other.csv":     "A,B\n1,2\n",
		"torn.ecotone":  "not a study",
		"good.toml":     samples + `model = [{kind = "knn"}]`,
		"syntax.toml":   samples + "[[model]\n",
		"key.toml":      samples + "[validation]\nfods = 3\n",
		"kind.toml":     samples + "[[model]]\nkind = 'forrest'\n",
		"param.toml":    samples + "[[model]]\nkind = 'tree'\ndept = 3\n",
		"range.toml":    samples + "[[model]]\nkind = 'knn'\nk = 0\n",
		"step.toml":     samples + "[[step]]\nkind = 'pca'\ncomponents = 5\n[[model]]\nkind = 'knn'\n",
		"no-model.toml": samples,
		"days.toml":     samples + "[[model]]\nkind = 'thermal-time'\n",
		"column.toml":   "[data]\nfile = 'builtin:atlantic-samples.csv'\nfeatures = ['Theta']\n[[model]]\nkind = 'knn'\n",
	} {
		s.write(name, content)
	}
	s.run(
		"evalute good.toml",
		"evaluate",
		"evaluate good.toml --jsn",
		"train good.toml",
		"example glaciers .",
		"example blossom",
		"inspect absent.csv",
		"inspect empty.csv",
		"inspect other.csv --role A=colour",
		"evaluate other.csv",
		"evaluate torn.ecotone",
		"evaluate syntax.toml",
		"evaluate key.toml",
		"evaluate kind.toml",
		"evaluate param.toml",
		"evaluate range.toml",
		"evaluate step.toml",
		"evaluate no-model.toml",
		"evaluate days.toml",
		"evaluate column.toml",
		"train step.toml -o never.ecotone",
		"predict good.toml other.csv -o never.csv",
		"predict good.toml other.csv --model svm -o never.csv",
		"predict other.csv good.toml -o never.csv",
		"predict good.toml other.csv -o other.csv",
		"forecast good.toml other.csv",
		"table good.toml rule",
		"table good.toml rules",
		"table good.toml shares",
		"table good.toml per-class --set candidat=knn",
		"plot good.toml --figure region -o never.png",
		"plot good.toml --figure regions -o never.bmp",
	)
}
