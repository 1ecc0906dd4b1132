// Package bot makes players and queue policies of outside programs, which speak one JSON object a line.
// The manual's page on bots gives the protocol.
package bot

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/child"
)

// Options says how to run a Program.
type Options struct {
	// Name is for errors. The system's shell runs the Command.
	Name, Command string
	// Timeout is the time allowed for an answer, and FirstTimeout that for a process's first.
	Timeout, FirstTimeout time.Duration
	// Stderr gets what the processes write there, from any goroutine.
	Stderr io.Writer
	// SlowStart is called, from any goroutine, when a process's first answer has taken longer than the Timeout.
	SlowStart func()
}

// A Program is a command and its processes. A game borrows one, so there are only as many
// as there are games at once. It is safe for concurrent use.
type Program struct {
	options Options
	ctx     context.Context

	mutex     sync.Mutex
	all, idle []*child.Process
}

// New returns a program that has no process until it plays. The end of the context kills them all. Follow it with Close.
func New(ctx context.Context, options Options) *Program {
	return &Program{options: options, ctx: ctx}
}

// borrow reports whether the process is new.
func (p *Program) borrow() (_ *child.Process, fresh bool, _ error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		process := p.idle[last]
		p.idle = p.idle[:last]
		return process, false, nil
	}
	process, err := child.Start(p.ctx, p.options.Command, p.options.Stderr)
	if err == nil {
		p.all = append(p.all, process)
	}
	return process, true, err
}

func (p *Program) giveBack(process *child.Process) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, process)
}

// Close ends the processes, and returns when they have gone. Call it once no game is being played.
func (p *Program) Close() {
	const timeToFinish = 2 * time.Second
	var group sync.WaitGroup
	for _, process := range p.all {
		group.Go(func() { process.Stop(timeToFinish) })
	}
	group.Wait()
}

// An Error is a program's failure.
type Error struct {
	Name string
	Game int
	Tick game.Tick
	// Message is the type of the one that it was to answer.
	Message string
	Cause   error
	// Stderr is the end of what it wrote there.
	Stderr string
}

func (e *Error) Error() string {
	text := fmt.Sprintf("bot %q, game %d, tick %d: after the %q message, it %v", e.Name, e.Game, e.Tick, e.Message, e.Cause)
	if e.Stderr == "" {
		return text
	}
	return text + "\nIts standard error ends:\n  " + strings.ReplaceAll(e.Stderr, "\n", "\n  ")
}

func (e *Error) Unwrap() error { return e.Cause }
