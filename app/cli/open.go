package cli

import (
	"errors"
	"os"
)

type openCommand struct {
	File string `arg:"" optional:"" help:"A data file, a recipe (.toml) or a study (.ecotone)."`
}

func (c *openCommand) Run(s *session) error {
	if _, err := os.Stat(c.File); c.File != "" && err != nil {
		return err
	}
	if s.Window == nil {
		return errors.New("this build has no window; see ecotone --help for its commands")
	}
	return s.Window(c.File)
}
