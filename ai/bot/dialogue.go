package bot

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/child"
)

// A dialogue is the questions to a program and its answers, in one game of any kind at a time. It is a game.Failer.
type dialogue struct {
	program *Program
	id      game.ID
	process *child.Process
	// asked is the last message's type, and tick its tick.
	asked string
	tick  game.Tick
	err   error

	line bytes.Buffer
}

// begin borrows a process, and sends it the message that starts a game.
func (d *dialogue) begin(id game.ID, message any) {
	d.id, d.asked, d.tick = id, "start", 0
	if d.err != nil {
		return
	}
	process, fresh, err := d.program.borrow()
	if d.process = process; err != nil {
		d.fail(fmt.Errorf("could not be started: %w", err))
		return
	}
	options := &d.program.options
	timeout := options.Timeout
	if fresh {
		timeout = options.FirstTimeout
		defer time.AfterFunc(options.Timeout, options.SlowStart).Stop()
	}
	d.askWithin(timeout, message, &struct{}{})
}

// finish sends the message that ends a game, and gives the process back.
func (d *dialogue) finish(tick game.Tick, message any) {
	if d.ask("end", tick, message, &struct{}{}) {
		d.program.giveBack(d.process)
	}
	d.process = nil
}

func (d *dialogue) Err() error { return d.err }

// ask sends a message of some type and decodes the answer. It reports false if the program has failed, now or before.
func (d *dialogue) ask(kind string, tick game.Tick, message, answer any) bool {
	if d.err == nil {
		d.asked, d.tick = kind, tick
		d.askWithin(d.program.options.Timeout, message, answer)
	}
	return d.err == nil
}

func (d *dialogue) askWithin(timeout time.Duration, message, answer any) {
	d.line.Reset()
	if err := json.NewEncoder(&d.line).Encode(message); err != nil {
		panic(err) // messages hold only plain values
	}
	line, err := d.process.Ask(d.line.Bytes(), timeout)
	if line != nil {
		// What the line says tells the author more than that there was another.
		if nonsense := decode(line, answer); nonsense != nil {
			err = nonsense
		}
	}
	switch {
	case errors.Is(err, child.ErrSilent):
		d.fail(fmt.Errorf("%w; it must end each answer with a newline and flush its output, or be given a longer --bot-timeout", err))
	case errors.Is(err, child.ErrTooMany), errors.Is(err, child.ErrTooLong):
		d.fail(fmt.Errorf("%w; %s", err, printElsewhere))
	case err != nil:
		d.fail(err)
	}
}

func (d *dialogue) fail(cause error) {
	failure := &Error{Name: d.program.options.Name, Game: d.id.Number, Tick: d.tick, Message: d.asked, Cause: cause}
	if d.process != nil {
		const timeToExplain = 100 * time.Millisecond
		failure.Stderr = d.process.Stop(timeToExplain)
	}
	d.err = failure
}
