package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"ecotone/ml/cluster"
	"ecotone/ml/names"
	"ecotone/ml/shape"
)

// Labels says how to label a table, in place of any labels that it has.
// Only the keys of the way in use act, so that trying another way loses nothing.
type Labels struct {
	By string `toml:"by,omitempty"` // one of the grammar's Labellers
	X  string `toml:"x,omitempty"`  // the column across the diagram; default: the first feature
	Y  string `toml:"y,omitempty"`  // the column up it; default: the second

	Method cluster.Method `toml:"method,omitempty"` // default: a mixture
	Count  int            `toml:"count,omitempty"`  // of clusters; default: DefaultClusters
	Seed   int64          `toml:"seed,omitempty"`   // not the validation's, which must not move the labels
	Names  []string       `toml:"names,omitempty"`  // by cluster; equal names merge

	Credit   string    `toml:"credit,omitempty"` // where the polygons came from
	Polygons []Polygon `toml:"polygon,omitempty"`

	ClassRules []Rule `toml:"rule,omitempty"`

	// Rules is one of KoppenRules. It acts on the baseline too, so it needs no By.
	Rules string `toml:"rules,omitempty"`
}

// Polygon labels the rows inside it. Where several hold a row, the smallest does.
type Polygon struct {
	Name     string      `toml:"name"`
	LongName string      `toml:"long_name,omitempty"`
	Points   [][]float64 `toml:"points"`          // each an x and a y
	Depth    []float64   `toml:"depth,omitempty"` // metres, from the first to just short of the second
}

// Shape returns the polygon's corners.
func (p Polygon) Shape() shape.Polygon {
	corners := make(shape.Polygon, len(p.Points))
	for i, point := range p.Points {
		copy(corners[i][:], point)
	}
	return corners
}

// SetShape replaces the polygon's corners.
func (p *Polygon) SetShape(corners shape.Polygon) {
	p.Points = make([][]float64, len(corners))
	for i, c := range corners {
		p.Points[i] = c[:]
	}
}

// The ways to label rows whose keys Labels has. Domains add others.
const (
	ByPolygons = "polygons"
	ByClusters = "clusters"
)

// The versions of the Köppen rules.
const (
	KottekRules = "kottek"
	BeckRules   = "beck"
)

// KoppenRules lists the versions of the Köppen rules, the default first.
var KoppenRules = []string{KottekRules, BeckRules}

// The number of clusters where a recipe gives none, and the limits of a recipe.
const (
	DefaultClusters = 6
	MaxClusters     = 30
	MaxPolygons     = 200
	MaxNameLength   = 80
)

// OnDiagram reports whether the labels are a person's own, made by polygons or clusters.
func (l Labels) OnDiagram() bool { return l.By == ByPolygons || l.By == ByClusters }

// Clustering returns the method and the number of clusters, with their defaults.
func (l Labels) Clustering() (cluster.Method, int) {
	return cmp.Or(l.Method, cluster.Mixture), cmp.Or(l.Count, DefaultClusters)
}

// SetClustering changes the method or the number. Other clusters come of that, so their names go.
func (l *Labels) SetClustering(method cluster.Method, count int) {
	if oldMethod, oldCount := l.Clustering(); method != oldMethod || count != oldCount {
		l.Method = method
		l.Count = count
		l.Names = nil
	}
}

// DistinctNames is PartNames without repeats.
func (l Labels) DistinctNames() (distinct []string) {
	for _, name := range l.PartNames() {
		if !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return distinct
}

// PartNames returns the name of each polygon, rule or cluster, whichever are in use.
func (l Labels) PartNames() []string {
	if l.By == ByRules {
		return names.Of(l.ClassRules, func(r Rule) string { return strings.TrimSpace(r.Name) })
	}
	if l.By == ByPolygons {
		return names.Of(l.Polygons, func(p Polygon) string { return strings.TrimSpace(p.Name) })
	}
	_, count := l.Clustering()
	all := make([]string, count)
	copy(all, l.Names)
	for i, name := range all {
		all[i] = cmp.Or(strings.TrimSpace(name), fmt.Sprintf("Cluster %d", i+1))
	}
	return all
}

// Rename names a polygon or a cluster. A polygon's long name spelled out its old name, and goes.
func (l *Labels) Rename(part int, name string) {
	if l.By == ByPolygons {
		l.Polygons[part].Name = name
		l.Polygons[part].LongName = ""
		return
	}
	l.Names = l.PartNames()
	l.Names[part] = name
}

// AddPolygon adds a polygon under a name that no other has.
func (l *Labels) AddPolygon(corners shape.Polygon) {
	var p Polygon
	for n := len(l.Polygons) + 1; p.Name == "" || slices.Contains(l.PartNames(), p.Name); n++ {
		p.Name = fmt.Sprintf("Class %d", n)
	}
	p.SetShape(corners)
	l.Polygons = append(l.Polygons, p)
}

// RemovePolygon removes a polygon, and the credit with the last.
func (l *Labels) RemovePolygon(i int) {
	if l.Polygons = slices.Delete(l.Polygons, i, i+1); len(l.Polygons) == 0 {
		l.Polygons = nil
		l.Credit = ""
	}
}

func (r Recipe) checkLabels() error {
	l, ways := r.Labels, r.grammar.Labellers
	method, count := l.Clustering()
	blame := func(key string, err error) error { return r.Blame("labels."+key, err) }
	switch {
	case l.Rules != "" && !slices.Contains(KoppenRules, l.Rules):
		return blame("rules", names.Unknown("version of the Köppen rules", l.Rules, KoppenRules))
	case l.By == "" && (r.Written("labels.polygon.0") || r.Written("labels.count")):
		err := errors.New(`say how to label, with by = "polygons" or by = "clusters" under [labels]`)
		return blame("polygon.0", err)
	case l.By == "" && r.Written("labels.rule.0"):
		return blame("rule.0", errors.New(`say how to label, with by = "rules" under [labels]`))
	case l.By == "":
		return nil
	case !slices.Contains(ways, l.By):
		return blame("by", names.Unknown("way to label", l.By, ways))
	case r.Data.Label != "":
		return blame("by", errors.New("give either label under [data] or by under [labels], not both"))
	case !slices.Contains(cluster.Methods, string(method)):
		return blame("method", names.Unknown("method", string(method), cluster.Methods))
	case count < 2 || count > MaxClusters || l.Count == 0 && r.Written("labels.count"):
		return blame("count", fmt.Errorf("count must be from 2 to %d, not %d", MaxClusters, l.Count))
	case len(l.Names) > count:
		return blame("names", fmt.Errorf("there are %d names for %d clusters", len(l.Names), count))
	case len(l.Polygons) > MaxPolygons:
		return blame("by", fmt.Errorf("there are %d polygons, over the limit of %d", len(l.Polygons), MaxPolygons))
	}
	for i, p := range l.Polygons {
		if key, err := p.check(); err != nil {
			return blame(fmt.Sprintf("polygon.%d.%s", i, key), err)
		}
	}
	return cmp.Or(r.checkRules(), blame("names", checkNames(l.Names...)))
}

// check returns what is wrong with the polygon, and under which key.
func (p Polygon) check() (key string, err error) {
	switch {
	case strings.TrimSpace(p.Name) == "":
		return "name", errors.New("a polygon needs a name")
	case len(p.Points) < 3 || slices.ContainsFunc(p.Points, notPair):
		const example = "points = [[35, 4], [36, 4], [36, 11]]"
		return "points", errors.New("a polygon needs three or more points of two numbers each, as in " + example)
	case len(p.Depth) > 0 && (notPair(p.Depth) || p.Depth[0] >= p.Depth[1]):
		return "depth", errors.New("depth must be the top and then the bottom in metres, as in depth = [500, 1500]")
	}
	return "name", checkNames(p.Name, p.LongName)
}

func checkNames(all ...string) error {
	for _, name := range all {
		if len([]rune(name)) > MaxNameLength || strings.ContainsFunc(name, unicode.IsControl) {
			return fmt.Errorf("a name must be one line of at most %d characters", MaxNameLength)
		}
	}
	return nil
}

// LabelBy changes where labels come from. An empty way means the file's own, and drops any polygons and clusters.
func (r *Recipe) LabelBy(by string) {
	for _, t := range r.grammar.Tables {
		if t.makesLabels() {
			r.tables[t.key()] = t.blank()
		}
	}
	if by == "" {
		r.Labels = Labels{Rules: r.Labels.Rules}
		return
	}
	r.Labels.By = by
	r.Data.Label = ""
}
