package server

import "sync"

// A callbackQueue runs callbacks one at a time and in order, on a goroutine that their callers do not wait for.
type callbackQueue struct {
	// work counts that goroutine while it runs.
	work *sync.WaitGroup

	mutex   sync.Mutex
	waiting []func()
	running bool
}

func (r *callbackQueue) add(call func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.waiting = append(r.waiting, call)
	if !r.running {
		r.running = true
		r.work.Go(r.run)
	}
}

func (r *callbackQueue) run() {
	for calls := r.take(); len(calls) > 0; calls = r.take() {
		for _, call := range calls {
			call()
		}
	}
}

func (r *callbackQueue) take() []func() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	calls := r.waiting
	r.waiting, r.running = nil, len(calls) > 0
	return calls
}
