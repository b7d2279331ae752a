// Notices gathers the licences and credits that must go with the program.
//
// Usage: notices ROOT FILE
package main

import (
	_ "embed"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// credits says what no licence file does.
//
//go:embed credits.txt
var credits string

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: notices ROOT FILE")
	}
	text, err := notices(os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[2], []byte(text), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// notices returns the notices of the source tree at root. A text that several modules share appears once.
func notices(root string) (string, error) {
	var out strings.Builder
	section := func(text string, titles ...string) {
		rule := strings.Repeat("=", 78)
		fmt.Fprintf(&out, "%s\n%s\n%s\n\n%s\n\n", rule, strings.Join(titles, "\n"), rule, strings.Trim(text, "\n"))
	}
	tree := os.DirFS(root)
	own, err := fs.ReadFile(tree, "LICENSE")
	if err != nil {
		return "", err
	}
	section(plain(own), "Ecotone")
	section(plain([]byte(credits)), "Credits")

	err = fs.WalkDir(tree, "assets", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Base(name) != "CREDITS.md" {
			return err
		}
		text, err := fs.ReadFile(tree, name)
		title, body, _ := strings.Cut(plain(text), "\n")
		section(body, strings.TrimPrefix(title, "# "))
		return err
	})
	if err != nil {
		return "", err
	}

	texts, err := licences(root)
	if err != nil {
		return "", err
	}
	names := slices.Sorted(maps.Keys(texts))
	sharing := map[string][]string{}
	for _, name := range names {
		sharing[texts[name]] = append(sharing[texts[name]], name)
	}
	for _, name := range names {
		if group := sharing[texts[name]]; group[0] == name {
			section(texts[name], group...)
		}
	}
	return strings.TrimSuffix(out.String(), "\n"), nil
}

// plain returns a file as UTF-8 with Unix line ends. The one Latin-1 character in these files is the copyright sign.
func plain(file []byte) string {
	return strings.NewReplacer("\r", "", "\f", "", "\ufeff", "").Replace(strings.ToValidUTF8(string(file), "©"))
}
