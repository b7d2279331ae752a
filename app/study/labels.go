package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"ecotone/app/study/recipe"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// madeLabels is how the recipe divides the rows. A saved study stores it, so that it never rests on a later release's sums.
type madeLabels struct {
	Of    []int32  // each row's polygon, cluster or climate, or -1
	Names []string `cbor:",omitempty"` // of climates; the recipe names polygons and clusters
}

func (m *madeLabels) names(l recipe.Labels) []string {
	if l.OnDiagram() {
		return l.PartNames()
	}
	return m.Names
}

// unlabelledKey spells out the sheet that labels are made from.
func (s *Study) unlabelledKey() string {
	d := s.recipe.Data
	return fmt.Sprintf("%s unlabelled %q %q %q", tableKey(d.Source), d.Roles, d.Derive, d.Groups)
}

func (s *Study) clusteringKey() string {
	method, _ := s.recipe.Labels.Clustering()
	return fmt.Sprintf("%s %s %q %q %d", s.unlabelledKey(), method, s.recipe.Data.Features, s.recipe.Validation.FoldColumn, s.recipe.Labels.Seed)
}

// MovesClusters reports whether s keeps the names that another study gave its clusters, though it finds other clusters.
func (s *Study) MovesClusters(from *Study) bool {
	now, before := s.recipe.Labels, from.recipe.Labels
	return len(now.Names) > 0 && slices.Equal(now.Names, before.Names) && s.clusteringKey() != from.clusteringKey()
}

// madeKey leaves out names, so that renaming divides nothing afresh.
func (s *Study) madeKey() string {
	switch l := s.recipe.Labels; l.By {
	case recipe.ByClusters:
		return fmt.Sprintf("%s clusters %d", s.clusteringKey(), len(l.PartNames()))
	case recipe.ByPolygons:
		return fmt.Sprintf("%s polygons %q %q %q", s.unlabelledKey(), l.X, l.Y, names.Of(l.Polygons, func(p recipe.Polygon) string { return fmt.Sprint(p.Points, p.Depth) }))
	default:
		return s.unlabelledKey() + string(l.By)
	}
}

// labelsKey spells out the columns that labelled adds.
func (s *Study) labelsKey() string { return fmt.Sprintf("%s %#v", s.madeKey(), s.recipe.Labels) }

func (s *Study) madeLabels(ctx context.Context, sheet *Sheet) (*madeLabels, error) {
	return remember(ctx, s.memo, s.madeKey(), func() (*madeLabels, error) {
		switch l := s.recipe.Labels; l.By {
		case recipe.ByClusters:
			of, err := s.clusters(ctx, sheet)
			return &madeLabels{Of: of}, err
		case recipe.ByPolygons:
			d, err := s.diagram(sheet)
			if err != nil {
				return nil, err
			}
			of, err := sheet.enclose(ctx, d, l.Polygons)
			return &madeLabels{Of: of}, s.recipe.Blame("labels.by", err)
		}
		months, err := sheet.Months()
		if err != nil {
			return nil, s.recipe.Blame("labels.by", err)
		}
		climates := sheet.textColumn("", months.koppen)
		return &madeLabels{Of: climates.Codes, Names: climates.Levels}, nil
	})
}

// restoreLabels gives a study that has just been read the labels that it was saved with.
func (l *loader) restoreLabels(s *Study) error {
	if !slices.Contains(l.Members, labelsMember) {
		return nil
	}
	made := new(madeLabels)
	sheet, err := s.guessed(context.Background(), s.recipe.Data.Source)
	if err := cmp.Or(err, l.decode(labelsMember, made)); err != nil {
		return err
	}
	parts := len(made.names(s.recipe.Labels))
	if len(made.Of) != sheet.Rows || slices.ContainsFunc(made.Of, func(part int32) bool { return part < -1 || int(part) >= parts }) {
		return fmt.Errorf("%s does not match the data", labelsMember)
	}
	s.memo.pin(s.madeKey(), made)
	return nil
}

// labelled returns the sheet with a column of the labels that the recipe makes, if it makes any.
func (s *Study) labelled(ctx context.Context, sheet *Sheet) (*Sheet, error) {
	l := s.recipe.Labels
	if l.By == "" {
		return sheet, nil
	}
	made, err := s.madeLabels(ctx, sheet)
	if err != nil {
		return nil, err
	}
	from := func(texts []string) func(int) string {
		return func(row int) string {
			if made.Of[row] < 0 {
				return ""
			}
			return texts[made.Of[row]]
		}
	}
	title := map[recipe.Labeller]string{recipe.ByKoppen: "Köppen class", recipe.ByPolygons: "Polygon", recipe.ByClusters: "Cluster"}[l.By]
	sheet = sheet.withLabels(title, from(made.names(l)))
	if long := names.Of(l.Polygons, func(p recipe.Polygon) string { return p.LongName }); l.By == recipe.ByPolygons && cmp.Or(long...) != "" {
		sheet = sheet.with(sheet.textColumn(title+" long name", from(long)), quantity.Quantity{Role: quantity.LongName})
	}
	return sheet, nil
}

// labelNotes warns of what scores on made labels mean.
func (s *Study) labelNotes() []string {
	how := map[recipe.Labeller]string{recipe.ByKoppen: "the Köppen rules", recipe.ByPolygons: "polygons", recipe.ByClusters: "clustering"}[s.recipe.Labels.By]
	if how == "" {
		return nil
	}
	return []string{"The labels were made by " + how + ", so scores measure only how well a model repeats them."}
}

// textColumn returns a column with a text for each row. An empty text is missing.
func (s *Sheet) textColumn(name string, textOf func(row int) string) *table.Column {
	codes, column := newCoder(nil), &table.Column{Name: name, Type: table.Text, Codes: make([]int32, s.Rows)}
	for row := range column.Codes {
		column.Codes[row] = -1
		if text := textOf(row); text != "" {
			column.Codes[row] = codes.code(text)
		}
	}
	column.Levels = codes.levels
	return column
}

// withLabels returns the sheet with a new first-choice label. An empty label leaves a row unlabelled.
func (s *Sheet) withLabels(name string, label func(row int) string) *Sheet {
	next := s.with(s.textColumn(name, label), quantity.Quantity{Role: quantity.Label})
	for j, q := range s.Quantities {
		if q.Role == quantity.Label || q.Role == quantity.LongName {
			next.Quantities[j] = quantity.Quantity{Role: quantity.Identifier} // the old label must not become a feature
		}
	}
	return next
}

// with returns the sheet with one more column, whose name it makes unique.
func (s *Sheet) with(c *table.Column, q quantity.Quantity) *Sheet {
	for slices.Contains(s.Names(), c.Name) {
		c.Name += "′"
	}
	next, t := *s, *s.Table
	t.Columns = append(slices.Clone(t.Columns), c)
	next.Table, next.Quantities = &t, append(slices.Clone(s.Quantities), q)
	return &next
}

// coder numbers texts in order of first appearance.
type coder struct {
	levels []string
	codes  map[string]int32
}

func newCoder(levels []string) *coder {
	c := &coder{codes: map[string]int32{}}
	for _, level := range levels {
		c.code(level)
	}
	return c
}

func (c *coder) code(text string) int32 {
	code, ok := c.codes[text]
	if !ok {
		code = int32(len(c.levels))
		c.codes[text], c.levels = code, append(c.levels, text)
	}
	return code
}
