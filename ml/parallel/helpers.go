package parallel

import "context"

// Runner runs work in its own way, such as at a low priority, and returns its error.
type Runner func(work func() error) error

// helpers says how to run the goroutines that join a loop's caller in its jobs.
type helpers struct {
	run  Runner
	busy chan struct{} // holds a value for each that is at work; nil if there is no limit
}

type helpersKey struct{}

// InBackground returns a context for work that must leave room for other work. All its calls of [For] and
// [Blocks] share one helper for each core, however they nest. The helpers of any loop do their jobs through run.
func InBackground(ctx context.Context, run Runner) context.Context {
	return context.WithValue(ctx, helpersKey{}, helpers{run: run, busy: make(chan struct{}, Cores())})
}

func helpersOf(ctx context.Context) helpers {
	if h, ok := ctx.Value(helpersKey{}).(helpers); ok {
		return h
	}
	return helpers{run: func(work func() error) error { return work() }}
}

// help runs work once the limit allows, unless the loop's jobs are all taken by then.
func (h helpers) help(work func() error, allTaken <-chan struct{}) error {
	if h.busy == nil {
		return h.run(work)
	}
	select {
	case h.busy <- struct{}{}:
		defer func() { <-h.busy }()
		return h.run(work)
	case <-allTaken:
		return nil
	}
}
