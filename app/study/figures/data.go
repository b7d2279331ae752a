package figures

import (
	"context"
	"fmt"

	"ecotone/app/study"
	"ecotone/plots"
)

var columns = &Kind{
	Name: "columns", Title: "Columns", Tab: DataTab,
	Help: "Each column's type, role, missing values and range.",
	List: func(ctx context.Context, in *Input) (study.Listing, error) {
		sheet, err := in.Study.Sheet(ctx)
		if err != nil {
			return study.Listing{}, err
		}
		return sheet.Listing(), nil
	},
}

var classCounts = &Kind{
	Name: "classes", Title: "Classes", Tab: DataTab,
	Help:  "The number of training rows in each class.",
	Needs: []Need{needRows},
	Draw: func(_ context.Context, in *Input) (*plots.Figure, error) {
		var counts []float64
		for _, n := range in.Rows.Data.Counts() {
			counts = append(counts, float64(n))
		}
		panel := plots.Bars("Rows", in.Rows.ClassNames(), counts, in.Rows.Colors(), func(n float64) string { return fmt.Sprintf("%.0f", n) })
		panel.X.Whole = true
		return &plots.Figure{Title: "Rows in each class of " + in.Rows.Label, Caption: in.Rows.Summary(), Panels: []plots.Panel{panel}}, nil
	},
}

// classKeys returns a legend entry for each class.
func classKeys(rows *study.Rows) []plots.Key {
	keys := make([]plots.Key, len(rows.Classes))
	for i, c := range rows.Classes {
		keys[i] = plots.Key{Name: c.Name, Detail: c.LongName, Color: c.Color}
	}
	return keys
}
