package cli

import (
	"cmp"
	"path/filepath"
	"strings"

	"ecotone/app/archive"
	"ecotone/app/domain"
	"ecotone/app/report"
)

type reportCommand struct {
	Study  string `arg:"" help:"A study, a recipe, or a data file to run the default recipe on."`
	Output string `short:"o" required:"" placeholder:"FILE.html" help:"The page to write."`
	Title  string `help:"The page's heading. Default: the name of the study, or of a recipe's data."`
}

func (*reportCommand) Help() string {
	return `The page needs no other file. It has the data's notes, the scores, every figure and table that applies, the recipe, and a methods paragraph.

Example:

  ecotone report atlantic.ecotone -o atlantic.html`
}

func (c *reportCommand) Run(s *session) error {
	if err := report.CheckName(c.Output); err != nil {
		return err
	}
	st, err := s.open(c.Study, c.Output)
	if err != nil {
		return err
	}
	s.warnIfLong(st)
	if err := s.checkSettings(st); err != nil {
		return err
	}
	name := st.Recipe().Data.FileName()
	if archive.IsStudy(c.Study) {
		name = strings.TrimSuffix(filepath.Base(c.Study), filepath.Ext(c.Study))
	}
	page, err := report.New(s.ctx, domain.Views, st, cmp.Or(c.Title, name), s.Version)
	if err != nil {
		return err
	}
	s.note(domain.Views.Notes(s.ctx, st, domain.Views.Kinds...)...)
	s.note(page.Faults...)
	return page.Save(c.Output)
}
