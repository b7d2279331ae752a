package output

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"ecotone/app/apply"
	"ecotone/app/safefile"
	"ecotone/app/study"
	"ecotone/ml/grid"
	"ecotone/ml/read"
)

// The extensions of the grids that answers are written as.
const (
	NetCDF  = ".nc"
	GeoTIFF = ".tif"
)

// gridFormat returns NetCDF or GeoTIFF, as a path's extension names it, or else "".
func gridFormat(path string) string {
	switch strings.ToLower(filepath.Ext(path)) {
	case NetCDF, ".nc4":
		return NetCDF
	case GeoTIFF, ".tiff":
		return GeoTIFF
	}
	return ""
}

func isGridName(path string) bool { return gridFormat(path) != "" }

// writeGrid writes the answers for a grid on its own axes, and shows every part to seen.
func writeGrid(ctx context.Context, t *apply.Target, path string, seen func(*apply.Part)) error {
	variables, format := answerVariables(t), gridFormat(path)
	if format == GeoTIFF {
		if t.Predictor.Probabilities {
			return errors.New("a GeoTIFF holds the classes alone; write the probabilities to a .nc or .csv file")
		}
		variables = variables[:1]
	}
	return safefile.Create(path, func(temporary string) error {
		w, err := read.CreateGrid(temporary, format, t.Grid, variables)
		if err != nil {
			return err
		}
		err = t.Each(ctx, func(p *apply.Part) error {
			seen(p)
			for i, v := range variables {
				column := p.Answer.Columns[slices.Index(t.Predictor.Header(), v.Name)]
				if err := w.Write(i, p.Window, p.Spread(column)); err != nil {
					return err
				}
			}
			return nil
		})
		return errors.Join(err, w.Close())
	})
}

// answerVariables describes the columns of a model's answers, the classes first.
func answerVariables(t *apply.Target) (variables []grid.Variable) {
	for _, name := range t.Predictor.Header() {
		v := grid.Variable{Name: name, Layered: true}
		switch name {
		case study.FilledColumn: // no gap in a grid is filled
			continue
		case study.UnfamiliarColumn:
			v.Classes = []grid.Class{{Code: 0, Name: "false"}, {Code: 1, Name: "true"}}
		case study.PredictedColumn:
			for code, class := range t.Rows.Classes {
				v.Classes = append(v.Classes, grid.Class{Code: code, Name: class.Name, Color: class.Color})
			}
		}
		variables = append(variables, v)
	}
	return variables
}
