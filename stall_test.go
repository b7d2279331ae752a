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

// BenchmarkStall trains three models on the Köppen table in the real window, with one tab showing.
// It reports the longest stall of the UI thread in the first 8 seconds, which hold the start and the first results.
func BenchmarkStall(b *testing.B) {
	recipe := fmt.Sprintf("[data]\nfile = %q\nlabel = 'Cls'\nfeatures = ['T*', 'P*']\n[[step]]\nkind = 'standard'\n"+
		"[[model]]\nkind = 'forest'\n[[model]]\nkind = 'mlp'\n[[model]]\nkind = 'boosting'\n",
		mltest.Must(filepath.Abs(mltest.Shared(b, "climate/reference/koppen.csv.gz"))))
	for _, tab := range [][2]string{{"train", "3"}, {"regions", "4"}, {"map", "6"}} {
		b.Run(tab[0], func(b *testing.B) {
			longest := 0.0
			for b.Loop() {
				longest = max(longest, stallOn(b, recipe, "ctrl+"+tab[1]))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(longest, "ms/stall")
		})
	}
}

func stallOn(b *testing.B, recipe, tabKey string) float64 {
	b.Helper()
	b.Setenv(asWatched, "1")
	program := exec.Command(os.Args[0], mltest.Write(b, desktopWithExample(b), "stall.toml", recipe))
	program.Stderr = os.Stderr
	in, out := mltest.Must(program.StdinPipe()), mltest.Must(program.StdoutPipe())
	background(b, program)
	defer func() { _ = program.Process.Kill() }()
	// after presses a key and waits, and returns the longest stall meanwhile.
	after := func(key string, seconds int) (ms float64) {
		steps := fmt.Sprint("search --onlyvisible --name stall windowfocus sleep 0.2 key --window 0 ", key, " sleep ", seconds)
		mltest.OK(b, exec.Command("xdotool", strings.Fields(steps)...).Run())
		mltest.Must(fmt.Fprintln(in))
		mltest.Must(fmt.Fscanln(out, &ms))
		return ms
	}
	awaitWindow(b, "stall")
	after(tabKey, 2)
	return after("ctrl+r", 8)
}
