package cli

import (
	"context"
	"io"
	"os"
	"strings"
	"testing"
)

// impatient keeps what is written, and gives up once it is told of a wait.
type impatient struct {
	strings.Builder
	giveUp func()
}

func (w *impatient) Write(p []byte) (int, error) {
	if strings.Contains(string(p), "This will take") {
		w.giveUp()
	}
	return w.Builder.Write(p)
}

func TestLongWorkIsAnnouncedOnlyWhereItIsNeeded(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "example water-masses .")
	slow := samples + "[[model]]\nkind = 'mlp'\nunits = 1024\nlayers = 4\nepochs = 5000\n"
	if err := os.WriteFile("slow.toml", []byte(slow), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		command interface{ Run(*session) error }
		trains  bool
	}{
		{&plotCommand{Recipe: "slow.toml", Figure: "confusion", Output: "a.svg"}, true},
		{&plotCommand{Recipe: "slow.toml", Figure: "classes", Output: "a.svg"}, false},
		{&predictCommand{Study: "slow.toml", File: "atlantic-samples.csv", Output: "a.csv"}, true},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		notes := &impatient{giveUp: cancel}
		err := c.command.Run(&session{Program: Program{Stdout: io.Discard, Stderr: notes}, ctx: ctx, bar: newBar(notes)})
		if warned := ctx.Err() != nil; warned != c.trains || !warned && err != nil {
			t.Errorf("%+v ends with %v, and says %q", c.command, err, notes)
		}
		cancel()
	}
}
