package clitest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"ecotone/app/cli"
	"ecotone/ml/mltest"
)

var update = flag.Bool("update", false, "rewrite the snapshots in testdata")

// How many lines a snapshot keeps of what a command prints, and of a file that it writes.
const (
	printedLines = 40
	writtenLines = 6
)

// transcript records commands that run in an empty folder, and compares them with the test's snapshot when it ends.
type transcript struct {
	t    *testing.T
	text strings.Builder
}

func newTranscript(t *testing.T) *transcript {
	t.Helper()
	snapshot := mltest.Must(filepath.Abs(filepath.Join("testdata", strings.TrimPrefix(t.Name(), "Test")+".txt")))
	t.Chdir(t.TempDir())
	s := &transcript{t: t}
	t.Cleanup(func() { s.compare(snapshot) })
	return s
}

// run records each command line with its output and status, and what it leaves in the file after -o.
func (s *transcript) run(lines ...string) {
	for _, line := range lines {
		var stdout, stderr strings.Builder
		args := strings.Fields(line)
		status := cli.Program{Version: "0.1.0", Stdout: &stdout, Stderr: &stderr}.Run(args)
		fmt.Fprintf(&s.text, "$ ecotone %s\n", line)
		s.section("stdout", head(stdout.String(), printedLines))
		s.section("stderr", head(stderr.String(), printedLines))
		if len(args) > 2 && args[len(args)-2] == "-o" {
			s.file(args[len(args)-1])
		}
		fmt.Fprintf(&s.text, "[status %d]\n\n", status)
	}
}

// write puts a file in the folder.
func (s *transcript) write(name, content string) { mltest.Write(s.t, ".", name, content) }

func (s *transcript) file(name string) {
	content, err := os.ReadFile(name)
	switch {
	case err != nil:
		fmt.Fprintf(&s.text, "[no %s]\n", name)
	case filepath.Ext(name) == ".csv":
		s.section(name, head(string(content), writtenLines))
	case filepath.Ext(name) == ".html":
		s.section(name, pageText(string(content)))
	default:
		fmt.Fprintf(&s.text, "[%s exists]\n", name)
	}
}

// asOnUnix rewords the errors of Windows and of Wine.
var asOnUnix = strings.NewReplacer(
	"The system cannot find the file specified.", "no such file or directory",
	"File not found.", "no such file or directory",
)

func (s *transcript) section(title, text string) {
	text = asOnUnix.Replace(text)
	if text != "" {
		fmt.Fprintf(&s.text, "[%s]\n%s", title, rounded(text))
	}
}

// compare reports the commands whose records differ from the snapshot's.
func (s *transcript) compare(snapshot string) {
	if *update {
		mltest.OK(s.t, os.WriteFile(snapshot, []byte(s.text.String()), 0o666))
		return
	}
	const prompt = "$ ecotone "
	got := strings.Split(s.text.String(), prompt)
	want := strings.Split(strings.ReplaceAll(mltest.Read(snapshot), "\r\n", "\n"), prompt)
	if len(got) != len(want) {
		s.t.Errorf("%d commands ran, and %s has %d", len(got)-1, snapshot, len(want)-1)
		return
	}
	for i := range got {
		if got[i] != want[i] {
			command, _, _ := strings.Cut(got[i], "\n")
			s.t.Errorf("ecotone %s\n%s", command, firstDifference(got[i], want[i]))
		}
	}
}

// firstDifference shows the first lines that differ in two unequal texts.
func firstDifference(got, want string) string {
	for {
		gotLine, gotRest, _ := strings.Cut(got, "\n")
		wantLine, wantRest, _ := strings.Cut(want, "\n")
		if gotLine != wantLine || gotRest+wantRest == "" {
			return fmt.Sprintf(" got: %s\nwant: %s", gotLine, wantLine)
		}
		got, want = gotRest, wantRest
	}
}

// head returns the first lines of a text, and says how many more there are.
func head(text string, count int) string {
	lines := strings.SplitAfter(text, "\n")
	more := len(lines) - 1 - count
	if more <= 0 {
		return text
	}
	return fmt.Sprintf("%s[%d more lines]\n", strings.Join(lines[:count], ""), more)
}

var longNumber = regexp.MustCompile(`\d+\.\d{7,}(e[-+]\d+)?`)

// rounded cuts long numbers to six significant digits, on which all processors agree.
func rounded(text string) string {
	return longNumber.ReplaceAllStringFunc(text, func(number string) string {
		return strconv.FormatFloat(mltest.Must(strconv.ParseFloat(number, 64)), 'g', 6, 64)
	})
}

var blankLines = regexp.MustCompile(`\n\s*\n`)

// pageText returns what a web page says, with a mark for each picture, and only the first rows of each table.
func pageText(page string) string {
	var text strings.Builder
	var visit func(node *html.Node)
	rows := 0
	visit = func(node *html.Node) {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
			return
		}
		switch node.Data {
		case "style":
			return
		case "img":
			text.WriteString("[picture]")
		case "table":
			rows = 0
		case "tr":
			rows++
			if rows > writtenLines {
				return
			}
		case "td", "th":
			text.WriteString("| ")
			defer text.WriteString(" ")
		case "li":
			text.WriteString("\n- ")
		}
		for child := range node.ChildNodes() {
			visit(child)
		}
	}
	visit(mltest.Must(html.Parse(strings.NewReader(page))))
	return strings.TrimSpace(blankLines.ReplaceAllString(text.String(), "\n")) + "\n"
}
