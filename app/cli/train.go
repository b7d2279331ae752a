package cli

import (
	"cmp"
	"fmt"

	"ecotone/app/archive"
	"ecotone/app/output"
	"ecotone/app/safefile"
	"ecotone/app/study"
)

type transformCommand struct {
	Recipe string `arg:"" help:"A recipe or a study."`
	Output string `short:"o" required:"" placeholder:"FILE.csv" help:"The file to write."`
}

func (*transformCommand) Help() string {
	return `The steps are fitted on all rows, so do not cross-validate a model on this file: its held-out rows have been seen.

Example:

  ecotone transform recipe.toml -o scaled.csv`
}

func (c *transformCommand) Run(s *session) error {
	if err := cmp.Or(output.CheckCSV(c.Output), safefile.Spare(c.Output, c.Recipe)); err != nil {
		return err
	}
	st, err := s.open(c.Recipe, c.Output)
	if err != nil {
		return err
	}
	if st.Recipe().SearchesSteps() {
		s.note("The steps take the first value of each list.")
	}
	return output.Transformed(s.ctx, st, c.Output)
}

type trainCommand struct {
	Recipe string `arg:"" help:"A recipe, or a data file to run the default recipe on."`
	Output string `short:"o" required:"" placeholder:"FILE.ecotone" help:"The study to write."`
}

func (*trainCommand) Help() string {
	return `Where the recipe has lists, or several models, cross-validation picks the best first. Every model is
cross-validated, so that predict can calibrate its confidence.

Example:

  ecotone train recipe.toml -o atlantic.ecotone`
}

func (c *trainCommand) Run(s *session) error {
	if !archive.IsStudy(c.Output) {
		return fmt.Errorf("the name of a study must end in %s, so that it can be opened again", archive.Extension)
	}
	st, err := s.open(c.Recipe, c.Output)
	if err != nil {
		return err
	}
	// Every file is saved too, so a fault in one should show before the wait.
	for _, name := range st.Recipe().SourceNames() {
		if err := st.CheckSource(s.ctx, name); err != nil {
			return err
		}
	}
	if split, err := st.Split(s.ctx); err == nil {
		s.note(split.Notes...)
	}
	s.warnIfLong(st)
	// With the held-out answers in the study, predict knows which model is best and how sure to be.
	if _, err := st.Train(s.ctx, study.Unlimited, nil); err != nil {
		return err
	}
	if len(st.Recipe().Models) > 1 {
		if _, err := st.Leaderboard(s.ctx); err != nil {
			s.note("The models are not ranked: " + err.Error())
		}
	}
	models, err := st.Models(s.ctx, st.Recipe().ModelNames())
	if err != nil {
		return err
	}
	if err := archive.Save(s.ctx, st, c.Output); err != nil {
		return err
	}
	for _, m := range models {
		fmt.Fprintln(s.out(), m.Settled())
	}
	return nil
}
