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

// A conversation is a player's or a policy's talk with its program, one game at a time. It is a game.Starter, Follower and Failer.
type conversation struct {
	program *Program
	rules   *game.Rules
	start   startMessage

	id       game.ID
	process  *child.Process
	progress *game.Progress
	// told counts the ended shots that the program has heard of.
	told int
	// asked is the last message's type, and tick its tick.
	asked string
	tick  game.Tick
	err   error

	line bytes.Buffer
}

func (c *conversation) Start(id game.ID) {
	c.id, c.told, c.asked, c.tick = id, 0, c.start.Type, 0
	if c.err != nil {
		return
	}
	process, fresh, err := c.program.borrow()
	if c.process = process; err != nil {
		c.fail(fmt.Errorf("could not be started: %w", err))
		return
	}
	options := &c.program.options
	timeout := options.Timeout
	if fresh {
		timeout = options.FirstTimeout
		defer time.AfterFunc(options.Timeout, options.SlowStart).Stop()
	}
	c.start.Game, c.start.Seed = id.Number, seedOf(id)
	c.askWithin(timeout, &c.start, &struct{}{})
}

func (c *conversation) Follow(progress *game.Progress) { c.progress = progress }

func (c *conversation) End(progress *game.Progress) {
	c.progress = progress
	if c.ask("end", c.rules.Ticks(), &endMessage{"end", progress.Points.Float(), c.newOutcomes()}, &struct{}{}) {
		c.program.giveBack(c.process)
	}
	c.process = nil
}

func (c *conversation) Err() error { return c.err }

// ask sends a message of some type and decodes the answer. It reports false if the program has failed, now or before.
func (c *conversation) ask(kind string, tick game.Tick, message, answer any) bool {
	if c.err == nil {
		c.asked, c.tick = kind, tick
		c.askWithin(c.program.options.Timeout, message, answer)
	}
	return c.err == nil
}

func (c *conversation) askWithin(timeout time.Duration, message, answer any) {
	c.line.Reset()
	if err := json.NewEncoder(&c.line).Encode(message); err != nil {
		panic(err) // messages hold only plain values
	}
	line, err := c.process.Ask(c.line.Bytes(), timeout)
	if line != nil {
		// What the line says tells the author more than that there was another.
		if nonsense := decode(line, answer); nonsense != nil {
			err = nonsense
		}
	}
	switch {
	case errors.Is(err, child.ErrSilent):
		c.fail(fmt.Errorf("%w; it must end each answer with a newline and flush its output, or be given a longer --bot-timeout", err))
	case errors.Is(err, child.ErrTooMany), errors.Is(err, child.ErrTooLong):
		c.fail(fmt.Errorf("%w; %s", err, printElsewhere))
	case err != nil:
		c.fail(err)
	}
}

func (c *conversation) fail(cause error) {
	failure := &Error{Name: c.program.options.Name, Game: c.id.Number, Tick: c.tick, Message: c.asked, Cause: cause}
	if c.process != nil {
		const timeToExplain = 100 * time.Millisecond
		failure.Stderr = c.process.Stop(timeToExplain)
	}
	c.err = failure
}
