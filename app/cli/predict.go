package cli

import (
	"cmp"
	"fmt"

	"ecotone/app/domain"
	"ecotone/app/output"
	"ecotone/app/recipe"
	"ecotone/app/safefile"
	"ecotone/app/study"
)

type predictCommand struct {
	Study         string            `arg:"" help:"A study, or a recipe to train first."`
	File          string            `arg:"" help:"A table, a grid, or a folder of rasters."`
	Output        string            `short:"o" required:"" placeholder:"FILE" help:"The file to write: .csv, or for a grid also .nc or .tif."`
	Model         string            `placeholder:"NAME" help:"Which model answers. Default: the one that scores best."`
	Probabilities bool              `help:"Also write each class's probability, as P_ and its name."`
	Match         map[string]string `placeholder:"FEATURE=COLUMN" help:"Say which column holds a feature."`
	JSON          bool              `help:"Print the counts as JSON, with the accuracy if the file has the label."`
	readingFlags
}

func (*predictCommand) Help() string {
	return `Writes the input's columns, then Predicted, Confidence and Unfamiliar. Confidence is calibrated on held-out rows.
Unfamiliar is true for a row unlike the training rows. All are empty where a row lacks a feature.
NetCDF has those three on the grid's own axes, and GeoTIFF has the classes with their colours.

Examples:

  ecotone predict atlantic.ecotone cruise.csv -o classified.csv --model knn
  ecotone predict atlantic.ecotone builtin:atlas -o world.nc`
}

type prediction struct {
	Model      string   `json:"model"`
	Rows       int      `json:"rows"`
	Classified int      `json:"classified"`
	Unfamiliar int      `json:"unfamiliar"`
	Accuracy   *float64 `json:"accuracy,omitempty"`
	Notes      []string `json:"notes"`
}

func (c *predictCommand) Run(s *session) error {
	if !domain.IsData(c.File) {
		return fmt.Errorf("%s is not a data file; name the study first, and then the rows to classify", c.File)
	}
	input, err := c.source(c.File)
	if err := cmp.Or(err, output.CheckPrediction(c.Output), safefile.Spare(c.Output, c.Study, c.File)); err != nil {
		return err
	}
	st, err := s.open(c.Study, c.Output)
	if err != nil {
		return err
	}
	s.warnIfLong(st)
	s.warnIfTrains(st, func(idle *study.Study) error {
		_, err := idle.Model(s.ctx, c.Model)
		return err
	})
	model, err := st.Model(s.ctx, c.Model)
	if err != nil {
		return err
	}
	if c.Model == "" && len(st.Recipe().Models) > 1 && st.Recipe().Chosen() == "" {
		s.note(fmt.Sprintf("%s answers, as it scores best; --model picks another.", model.Name()))
	}
	result, err := output.Prediction{
		Model: model, Input: recipe.Apply{Source: input, Match: c.Match}, Probabilities: c.Probabilities, Scored: c.JSON,
	}.Write(s.ctx, st, c.Output)
	if err != nil {
		return err
	}
	s.note(result.Notes...)
	if !c.JSON {
		return nil
	}
	counts := prediction{
		Model: model.Name(), Rows: result.Rows, Classified: result.Rows - result.Unclassified,
		Unfamiliar: result.Unfamiliar, Notes: append([]string{}, result.Notes...),
	}
	if result.Score != nil && result.Score.Rows > 0 {
		counts.Accuracy = new(result.Score.Accuracy())
	}
	return printJSON(s.out(), counts)
}
