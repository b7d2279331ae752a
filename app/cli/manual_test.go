package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"ecotone/ml/mltest"
)

func manualPages() []string {
	root := mltest.Must(filepath.Abs(filepath.Join("..", "..")))
	var pages []string
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		pages = append(pages, mltest.Must(filepath.Glob(filepath.Join(root, pattern)))...)
	}
	return pages
}

// TestTheManualsCommandsRun runs, page by page, the blocks of commands that start from an example, and each recipe of built-in data.
func TestTheManualsCommandsRun(t *testing.T) {
	blocks, ran := regexp.MustCompile("(?s)```(?:sh|toml)\n(.*?)```"), 0
	for _, page := range manualPages() {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Chdir(t.TempDir())
			for _, block := range blocks.FindAllStringSubmatch(mltest.Read(page), -1) {
				if strings.HasPrefix(block[1], "[data]\nfile = \"builtin:") {
					mltest.Write(t, ".", "manual.toml", block[1])
					block[1] = "ecotone example\necotone evaluate manual.toml\necotone plot manual.toml --figure classes -o classes.pdf"
				}
				for line := range strings.Lines(block[1]) {
					if strings.HasPrefix(block[1], "ecotone example") {
						succeed(t, strings.TrimPrefix(strings.TrimSpace(line), "ecotone "))
						ran++
					}
				}
			}
		})
	}
	if ran < 15 {
		t.Errorf("only %d commands were found", ran)
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	links := regexp.MustCompile(`\]\(([^):#]+)[^):]*\)`)
	for _, page := range manualPages() {
		for _, link := range links.FindAllStringSubmatch(mltest.Read(page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", filepath.Base(page), err)
			}
		}
	}
}
