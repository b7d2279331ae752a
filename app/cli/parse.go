package cli

import (
	"os"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"

	"ecotone/ml/names"
)

var (
	bareWord = regexp.MustCompile(`^[a-zA-Z]+$`)
	negative = regexp.MustCompile(`^-\.?[0-9]`)
)

// parse is kong's Parse, with a help command, a suggestion for a mistyped command, and negative values after flags.
func parse(parser *kong.Kong, args []string) (*kong.Context, error) {
	var joined []string
	for i, arg := range args {
		if i > 0 && negative.MatchString(arg) && strings.HasPrefix(args[i-1], "--") && args[i-1] != "--" && !strings.Contains(args[i-1], "=") {
			joined[len(joined)-1] += "=" + arg
		} else {
			joined = append(joined, arg)
		}
	}
	if len(args) == 0 || !bareWord.MatchString(args[0]) {
		return parser.Parse(joined)
	}
	if args[0] == "help" {
		return parser.Parse(append(joined[1:], "--help"))
	}
	if _, err := os.Stat(args[0]); err != nil {
		if joined[0], err = names.Pick("command", args[0], names.Of(parser.Model.Children, func(n *kong.Node) string { return n.Name }), strings.Clone); err != nil {
			return nil, err
		}
	}
	return parser.Parse(joined)
}
