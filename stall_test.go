//go:build linux && !headless

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"ecotone/ml/mltest"
)

// asWatched makes the program run watchFrames too.
const asWatched = "ECOTONE_TEST_WATCH_FRAMES"

// watchFrames answers each line of input with the longest gap, since the line before, between the UI thread's looks
// for input. Fyne ticks an animation after each look, 60 times a second if nothing holds it up.
func watchFrames() {
	var last time.Time
	var longest time.Duration
	watch := &fyne.Animation{Duration: time.Hour, Tick: func(float32) {
		longest, last = max(longest, time.Since(last)), time.Now()
	}}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		fyne.DoAndWait(func() {
			if last.IsZero() {
				watch.Start()
			}
			fmt.Println(longest.Seconds() * 1000)
			longest, last = 0, time.Now()
		})
	}
}

// BenchmarkStall reports the longest stall of the real window's UI thread, on the Köppen table. In most cases three
// models train meanwhile, for 8 seconds, which hold the start and the first results.
func BenchmarkStall(b *testing.B) {
	recipe := fmt.Sprintf("[data]\nfile = %q\nlabel = 'Cls'\nfeatures = ['T*', 'P*']\n[[step]]\nkind = 'standard'\n"+
		"[[model]]\nkind = 'forest'\n[[model]]\nkind = 'mlp'\n[[model]]\nkind = 'boosting'\n",
		mltest.Must(filepath.Abs(mltest.Shared(b, "climate/reference/koppen.csv.gz"))))
	train, tour := press("r", 8), ""
	for _, tab := range strings.Fields("2 3 4 5 6 7 1") {
		tour += press(tab, 1)
	}
	for _, c := range []struct{ name, tab, steps string }{
		{"train", "3", train},
		{"regions", "4", train},
		{"map", "6", train},
		{"tabs", "1", tour},
		{"tabs while training", "1", press("r", 1) + tour},
	} {
		b.Run(c.name, func(b *testing.B) {
			longest := 0.0
			for b.Loop() {
				longest = max(longest, stallOn(b, recipe, c.tab, c.steps))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(longest, "ms/stall")
		})
	}
}

// press returns the steps by which xdotool presses a key with Ctrl, and then waits.
func press(key string, seconds int) string {
	return fmt.Sprintf(" key --window 0 ctrl+%s sleep %d", key, seconds)
}

// stallOn opens a recipe at a tab, and returns the longest stall during the steps.
func stallOn(b *testing.B, recipe, tab, steps string) float64 {
	b.Helper()
	b.Setenv(asWatched, "1")
	program := exec.Command(os.Args[0], mltest.Write(b, desktopWithExample(b), "stall.toml", recipe))
	program.Stderr = os.Stderr
	in, out := mltest.Must(program.StdinPipe()), mltest.Must(program.StdoutPipe())
	background(b, program)
	defer func() { _ = program.Process.Kill() }()
	during := func(steps string) (ms float64) {
		const focus = "search --onlyvisible --name stall windowfocus sleep 0.2"
		mltest.OK(b, exec.Command("xdotool", strings.Fields(focus+steps)...).Run())
		mltest.Must(fmt.Fprintln(in))
		mltest.Must(fmt.Fscanln(out, &ms))
		return ms
	}
	awaitWindow(b, "stall")
	during(press(tab, 2))
	return during(steps)
}
