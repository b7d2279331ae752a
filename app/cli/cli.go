// Package cli is Ecotone's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"ecotone/app/archive"
	"ecotone/app/domain"
	"ecotone/app/safefile"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// Program is what the commands run in.
type Program struct {
	Version        string
	Stdout, Stderr io.Writer
	// Window opens the window on a file, or on none, and returns when it closes. It is nil in a headless build.
	Window func(file string) error
}

type commands struct {
	Open      openCommand      `cmd:"" default:"withargs" help:"Open the window on a data file, a recipe or a study. This is the default."`
	Inspect   inspectCommand   `cmd:"" help:"Say how a data file is read."`
	Evaluate  evaluateCommand  `cmd:"" help:"Cross-validate every candidate of a recipe."`
	Transform transformCommand `cmd:"" help:"Write the label and the features after the steps."`
	Train     trainCommand     `cmd:"" help:"Fit each model on all rows, and save the study."`
	Predict   predictCommand   `cmd:"" help:"Add a predicted class to each row of a file."`
	Forecast  forecastCommand  `cmd:"" help:"Forecast this season's date of a yearly event."`
	Plot      plotCommand      `cmd:"" help:"Draw one figure, or all that apply."`
	Table     tableCommand     `cmd:"" help:"Print or write one table, such as a tree's rules."`
	Report    reportCommand    `cmd:"" help:"Write the study as one web page."`
	Example   exampleCommand   `cmd:"" help:"List the built-in examples, or write one's data and recipe."`
	Reference referenceCommand `cmd:"" help:"List every step, model, figure and table, with its parameters."`

	Version  kong.VersionFlag `help:"Print the version."`
	Licenses licensesFlag     `help:"Print the licence, and the notices of the data, fonts and libraries inside."`
}

const description = `Ecotone trains classifiers on tables of earth-science data, and shows what they decide.

Try:
  ecotone samples.csv
  ecotone example water-masses demo
  ecotone evaluate demo/recipe.toml
  ecotone plot demo/recipe.toml -o demo/figures`

// session is what a command runs with.
type session struct {
	Program
	ctx context.Context
	bar *bar
}

// exit carries kong's wish to end the program, after help or a usage error.
type exit int

// Run carries out a command line, and returns the exit status.
func (p Program) Run(args []string) (status int) {
	defer func() {
		if v := recover(); v != nil {
			code, ok := v.(exit)
			if !ok {
				panic(v)
			}
			status = int(code)
		}
	}()
	parser := kong.Must(new(commands), kong.Name("ecotone"), kong.Description(description), kong.Writers(p.Stdout, p.Stderr),
		kong.Exit(func(code int) { panic(exit(code)) }), kong.Vars{"version": "ecotone " + p.Version}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	command, err := parse(parser, args)
	if err != nil {
		fmt.Fprintf(p.Stderr, "ecotone: %v\nSee ecotone --help.\n", err)
		return 2
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	s := &session{Program: p, bar: newBar(p.Stderr)}
	s.ctx = progress.With(ctx, s.bar.report)
	run := func() { err = parallel.Guard(func() error { return command.Run(s) }) }
	if command.Selected().Name == "open" {
		stop() // the window has its own way to close
		run()
	} else {
		// Fyne ties the main goroutine to its thread. A core would idle whenever work moved to or from it.
		var elsewhere sync.WaitGroup
		elsewhere.Go(run)
		elsewhere.Wait()
	}
	s.bar.clear()
	return p.conclude(err)
}

func (p Program) conclude(err error) (status int) {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(p.Stderr, "ecotone: interrupted")
		return 130
	}
	fmt.Fprintln(p.Stderr, "ecotone:", err)
	if crash, ok := errors.AsType[*parallel.PanicError](err); ok {
		fmt.Fprintf(p.Stderr, "%s", crash.Stack)
	}
	return 1
}

// out returns standard output, with the progress bar out of the way.
func (s *session) out() io.Writer {
	s.bar.clear()
	return s.Stdout
}

// note tells the user things that are not results.
func (s *session) note(notes ...string) {
	for _, note := range notes {
		s.bar.clear()
		fmt.Fprintln(s.Stderr, "note:", note)
	}
}

// open opens a recipe, a study or a data file, and says how its table was read and what was left out.
// It first makes sure that the output, unless that is empty, can be written and would harm no input.
func (s *session) open(path, output string) (*study.Study, error) {
	st, notes, err := domain.Open(path)
	if err != nil {
		return nil, err
	}
	if output != "" {
		if err := safefile.Check(output, st.Inputs()...); err != nil {
			return nil, err
		}
	}
	s.note(notes...)
	if archive.IsStudy(path) { // nobody can mend its settings by hand
		st = domain.Views.Pruned(s.ctx, st)
	} else {
		s.note(st.Notes(s.ctx)...)
	}
	return st, domain.Views.CheckNames(st.Recipe())
}

// warnIfLong says how long scoring will take, if that is long enough to think again.
func (s *session) warnIfLong(st *study.Study) {
	if effort := st.Effort(s.ctx); effort > 2*time.Minute && effort <= study.MaxEffort {
		s.note("This will take " + words.Roughly(effort) + ". With sample = 20000 under [data], it would use that many rows only.")
	}
}

// warnIfTrains is warnIfLong for work that may need no training. It tries the work on an idle study to find out.
func (s *session) warnIfTrains(st *study.Study, work func(idle *study.Study) error) {
	if !st.IsQuick(s.ctx) && errors.Is(work(st.Idle()), study.ErrPending) {
		s.warnIfLong(st)
	}
}
