package cli

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// bar shows the progress of long work on a terminal, and nothing elsewhere.
type bar struct {
	terminal io.Writer // nil if there is none
	started  time.Time

	mu    sync.Mutex
	shown *progressbar.ProgressBar
	stage string
}

const (
	barSteps = 1000
	barDelay = 400 * time.Millisecond // quicker work needs no bar
)

func newBar(w io.Writer) *bar {
	b := &bar{started: time.Now()}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		b.terminal = w
	}
	return b
}

func (b *bar) report(stage string, done float64) {
	if b.terminal == nil || time.Since(b.started) < barDelay {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.shown == nil || stage != b.stage {
		b.stage, b.shown = stage, progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(b.terminal), progressbar.OptionSetDescription(stage),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetPredictTime(false), progressbar.OptionClearOnFinish())
	}
	_ = b.shown.Set(int(done * (barSteps - 1))) // a bar that cannot be drawn is no reason to stop
}

func (b *bar) clear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.shown != nil {
		_ = b.shown.Finish()
		b.shown = nil
	}
}
