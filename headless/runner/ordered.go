package runner

import (
	"cmp"
	"context"
	"sync"
)

// tasks is how one goroutine does its share of the work.
type tasks[Output any] struct {
	do    func(ctx context.Context, task int, output *Output) error
	close func() error
}

// inOrder does tasks 0 to n-1 on several goroutines, and hands their outputs to
// collect one at a time and in order. After an error or cancellation, which it
// returns, the tasks collected are still an unbroken run from 0.
//
// Each goroutine calls start once. Outputs are reused, so a worker may find
// an earlier task's contents in one; that bounds memory, however many tasks there are.
func inOrder[Output any](
	ctx context.Context,
	n, workers int,
	start func() tasks[Output],
	collect func(*Output) error,
) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	workers = min(workers, n)

	// Spare outputs let the other workers run ahead of a slow one.
	free := make(chan *Output, 4*workers-3)
	for range cap(free) {
		free <- new(Output)
	}
	var (
		mutex              sync.Mutex
		started, collected int
		finished           = map[int]*Output{}
	)
	claim := func() int {
		mutex.Lock()
		defer mutex.Unlock()
		started++
		return started - 1
	}
	finish := func(task int, output *Output) error {
		mutex.Lock()
		defer mutex.Unlock()
		finished[task] = output
		for next := finished[collected]; next != nil; next = finished[collected] {
			delete(finished, collected)
			if err := collect(next); err != nil {
				return err
			}
			collected++
			free <- next
		}
		return nil
	}

	var group sync.WaitGroup
	closeErrors := make([]error, workers)
	for worker := range workers {
		group.Go(func() {
			work := start()
			defer func() { closeErrors[worker] = work.close() }()
			for ctx.Err() == nil {
				var output *Output
				select {
				case output = <-free:
				case <-ctx.Done():
					return
				}
				task := claim()
				if task >= n {
					free <- output
					return
				}
				err := work.do(ctx, task, output)
				if err == nil {
					err = finish(task, output)
				}
				if err != nil {
					stop(err)
				}
			}
		})
	}
	group.Wait()
	if collected == n {
		return cmp.Or(closeErrors...)
	}
	return context.Cause(ctx)
}
