package cli

import (
	"fmt"
	"io"

	"ecotone/app/domain"
	"ecotone/ml"
)

type referenceCommand struct{}

// Run prints Markdown, which is also docs/reference.md.
func (*referenceCommand) Run(s *session) error {
	w := s.out()
	fmt.Fprint(w, "# Reference\n\n`ecotone reference` prints this page from the program's declarations.\n")
	fmt.Fprint(w, "\n## Steps\n\nEvery step also takes `columns`, a list of names or globs. The default is every feature.\n")
	for _, kind := range domain.Views.Studies.Grammar.Kinds.Steps {
		describe(w, kind.Declaration)
	}
	fmt.Fprint(w, "\n## Models\n\nEvery model also takes a `name`, and steps of its own as `[[model.step]]`.\n")
	for _, kind := range domain.Views.Studies.Grammar.Kinds.Models {
		describe(w, kind.Declaration)
	}
	for _, heading := range []string{"Figures", "Tables"} {
		fmt.Fprintf(w, "\n## %s\n\n| Name | Shows |\n|---|---|\n", heading)
		for _, kind := range domain.Views.Kinds {
			if kind.IsFigure == (heading == "Figures") {
				fmt.Fprintf(w, "| `%s` | %s |\n", kind.Name, kind.Help)
			}
		}
	}
	return nil
}

func describe(w io.Writer, d ml.Declaration) {
	fmt.Fprintf(w, "\n### `%s`: %s\n\n%s\n", d.Name, d.Title, d.Help)
	if len(d.Params) > 0 {
		fmt.Fprint(w, "\n| Parameter | Default | Values | Meaning |\n|---|---|---|---|\n")
	}
	for _, p := range d.Params {
		fmt.Fprintf(w, "| `%s` | %s | %s | %s |\n", p.Name, p.DefaultText(), p.Domain(), p.Help)
	}
}
