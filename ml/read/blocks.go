package read

import (
	"context"
	"sync"

	"ecotone/ml/parallel"
	"ecotone/ml/read/internal/format"
)

// block is a run of whole rows, with its place in the file.
type block struct {
	format.Block
	done float64 // about what share of the file ends with it; 0 if unknown
}

// blockSize aims at about 2,500 rows, which is enough to share among cores, and at 30 or so in the widest tables.
func blockSize(columns int) int {
	return max(format.BlockBytes, min(20<<10*columns, 4*format.BlockBytes), min(256*columns, format.MaxLineBytes))
}

// A worker handles one block at a time: first at the same time as other
// workers, then alone and in the file's order.
type worker interface {
	process(b block) error
	commit(b block) error
}

// forBlocks gives the file's blocks to workers, and returns the error that
// comes first in the file. Errors in reading it start with its name.
func (f *file) forBlocks(ctx context.Context, stage string, newWorker func() worker) error {
	var (
		mu      sync.Mutex
		started bool
		stopped bool
		failure error // passed along with the turn
		turn    = make(chan struct{})
		report  = f.start(ctx, stage)
		size    = blockSize(len(f.columns))
	)
	close(turn)
	take := func(spare *format.Rows) (b block, before, after chan struct{}, err error) {
		mu.Lock()
		defer mu.Unlock()
		if stopped {
			return b, nil, nil, nil
		}
		err = parallel.Guard(func() (err error) {
			b.Block = f.head
			if started {
				b.Block, err = f.blocks.Next(size, *spare)
				*spare = b.Rows
			}
			b.done = f.done()
			report()
			if err != nil {
				return inFile(f.name, err)
			}
			return nil
		})
		started = true
		stopped = b.Last || err != nil
		before, turn = turn, make(chan struct{})
		return b, before, turn, err
	}
	workers := min(2*parallel.Cores(), 16) // so that no core idles while a worker waits its turn
	if f.head.Last {
		workers = 1
	}
	err := parallel.Oversubscribe(ctx, workers, func(int) error {
		var spare format.Rows
		for w, ok := newWorker(), true; ok && ctx.Err() == nil; {
			b, before, after, err := take(&spare)
			if after == nil {
				break
			}
			if err == nil {
				err = parallel.Guard(func() error { return w.process(b) })
			}
			<-before
			if failure == nil {
				failure = err
				if err == nil {
					failure = parallel.Guard(func() error { return w.commit(b) })
				}
			}
			ok = failure == nil
			close(after)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return failure
}
