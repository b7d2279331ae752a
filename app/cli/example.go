package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"ecotone/app/safefile"
	"ecotone/app/view"
	"ecotone/assets"
)

type exampleCommand struct {
	Name string `arg:"" optional:"" help:"The example to write."`
	Dir  string `arg:"" optional:"" help:"The folder to write it to."`
}

func (*exampleCommand) Help() string {
	return "Examples:\n\n  ecotone example\n  ecotone example water-masses demo"
}

func (c *exampleCommand) Run(s *session) error {
	if c.Name == "" {
		l := view.Listing{Header: []string{"Example", "Content"}}
		for _, e := range assets.Examples {
			l.Rows = append(l.Rows, []string{e.Name, e.Summary})
		}
		return printListing(s.out(), l)
	}
	example, err := assets.FindExample(c.Name)
	if err != nil {
		return err
	}
	if c.Dir == "" {
		return errors.New("name a folder to write the example to")
	}
	contents, err := example.Contents()
	if err != nil {
		return err
	}
	for name, content := range contents {
		path := filepath.Join(c.Dir, name)
		if old, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) && !bytes.Equal(old, content) {
			return fmt.Errorf("%s exists and is not the example's; choose another folder", path)
		}
	}
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return err
	}
	for name, content := range contents {
		if err := safefile.Write(filepath.Join(c.Dir, name), func(w io.Writer) error { _, err := w.Write(content); return err }); err != nil {
			return err
		}
	}
	fmt.Fprintln(s.out(), filepath.Join(c.Dir, assets.RecipeFile))
	return nil
}
