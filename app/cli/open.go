package cli

import (
	"errors"
	"fmt"
	"os"
)

type openCommand struct {
	File string `arg:"" optional:"" help:"A data file, a recipe (.toml) or a study (.ecotone)."`
}

func (c *openCommand) Run(s *session) error {
	if _, err := os.Stat(c.File); c.File != "" && err != nil {
		return fmt.Errorf("%q is neither a command nor a file; see ecotone --help", c.File)
	}
	if s.Window == nil {
		return errors.New("this build has no window; see ecotone --help for its commands")
	}
	return s.Window(c.File)
}
