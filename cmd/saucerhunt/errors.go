package main

import (
	"context"
	"fmt"
)

// A badInput is an error that the user can put right in a flag or a file.
type badInput struct{ error }

func (b badInput) Unwrap() error { return b.error }

func badInputf(format string, args ...any) error { return badInput{fmt.Errorf(format, args...)} }

// An interruption says what became of the work when the user stopped it.
type interruption string

func (i interruption) Error() string { return "interrupted: " + string(i) }

// unlessInterrupted gives up on work that cannot be cancelled, such as a wait for standard input.
func unlessInterrupted[Result any](ctx context.Context, outcome interruption, work func() (Result, error)) (Result, error) {
	var result, none Result
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, outcome
	}
}

func partialResult(done, all int) error {
	return interruption(fmt.Sprintf("the result is partial, from %d of %d games", done, all))
}
