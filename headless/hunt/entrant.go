package hunt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/uplink"
)

// An entrant is one worker's player and policy for a condition.
type entrant struct {
	*condition
	index  int
	player ai.Player
	// own is the policy that NewPolicy made, if it is still in use.
	own uplink.Policy
}

func (g *Game) newEntrant(index int) entrant {
	c := &g.conditions[index]
	return entrant{condition: c, index: index, player: c.newPlayer()}
}

// play's error is the context's, or names the entrant and the game.
func (e *entrant) play(ctx context.Context, world *game.World, id game.ID) error {
	switch err := e.try(ctx, world, id); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	default:
		return &Failure{e.Name, e.Where, id.Number, err}
	}
}

// A Failure is the error of a player or a policy in one game. Its Name and Where are its Condition's.
type Failure struct {
	Name, Where string
	Game        int
	Err         error
}

func (f *Failure) Error() string {
	return fmt.Sprintf("entrant %q, %s: %v", f.Name, strings.TrimSpace(fmt.Sprint("game ", f.Game, " ", f.Where)), f.Err)
}

func (f *Failure) Unwrap() error { return f.Err }

// try turns a policy's impossible choice into an error. Any other panic is left to show its stack.
func (e *entrant) try(ctx context.Context, world *game.World, id game.ID) (err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case uplink.ChoiceError:
			err = fault
		default:
			panic(fault)
		}
	}()
	if e.player == nil {
		return errors.New("NewPlayer returned nil")
	}
	policy, err := e.nextPolicy()
	if err != nil {
		return err
	}
	world.Switch(e.rules, policy)
	return ai.Play(ctx, world, e.player, id)
}

// nextPolicy returns the policy for a new game. The caller's own is made anew
// unless it can be told that a game starts, so that it carries nothing over.
func (e *entrant) nextPolicy() (uplink.Policy, error) {
	if e.NewPolicy == nil {
		return e.policy, nil
	}
	if _, restarts := uplink.As[game.Starter](e.own); restarts {
		return e.own, nil
	}
	if err := e.closePolicy(); err != nil {
		return nil, err
	}
	e.own = e.NewPolicy(e.rules)
	if e.own == nil {
		return nil, errors.New("NewPolicy returned nil")
	}
	return e.own, nil
}

func (e *entrant) closePolicy() error {
	closer, closes := uplink.As[io.Closer](e.own)
	e.own = nil
	if !closes {
		return nil
	}
	return closer.Close()
}

func (e *entrant) close() error {
	err := e.closePolicy()
	if closer, closes := e.player.(io.Closer); closes {
		err = errors.Join(err, closer.Close())
	}
	if err != nil {
		return fmt.Errorf("entrant %q, on closing: %w", e.Name, err)
	}
	return nil
}
