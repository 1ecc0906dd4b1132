package headless

import (
	"context"
	"errors"
	"fmt"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/uplink"
)

// An engine plays any game under some of a trial's conditions, and adds it to their tallies.
type engine interface {
	play(ctx context.Context, id game.ID, tallies []tally) error
}

// A crew is conditions, by index, that one engine plays on the same flights.
type crew struct {
	solos   bool
	members []int
}

// crews groups the conditions by their sky, and by whether they take the solos' shortcut.
func (t trial) crews() []crew {
	type kind struct {
		sky   game.Sky
		solos bool
	}
	var crews []crew
	places := map[kind]int{}
	for i, condition := range t.conditions {
		k := kind{condition.rules.Sky(), t.brief && condition.isSolo}
		place, known := places[k]
		if !known {
			place, places[k], crews = len(crews), len(crews), append(crews, crew{solos: k.solos})
		}
		crews[place].members = append(crews[place].members, i)
	}
	return crews
}

// cost is a rough measure of one game's work, in shots played in a world.
func (c crew) cost(conditions []condition) int {
	shots := 0
	for _, member := range c.members {
		shots += conditions[member].rules.MostShots() + conditions[member].rules.Messages()
	}
	if c.solos {
		const soloShotsPerShot = 40
		return shots/len(c.members) + shots/soloShotsPerShot
	}
	return shots
}

// newEngines makes one worker's engines. They share a world, so memory does not grow with the conditions' length.
func (t trial) newEngines(crews []crew) []engine {
	world := game.NewWorld(t.conditions[0].rules, nil, game.ID{})
	engines := make([]engine, len(crews))
	for i, crew := range crews {
		if crew.solos {
			engines[i] = newSoloEngine(t.conditions, crew.members)
		} else {
			engines[i] = newWorldEngine(world, t.conditions, crew.members)
		}
	}
	return engines
}

type worldEngine struct {
	world *game.World
	seats []seat
}

type seat struct {
	name   string
	rules  *game.Rules
	index  int
	player ai.Player
	policy uplink.Policy
}

func newWorldEngine(world *game.World, conditions []condition, members []int) *worldEngine {
	e := &worldEngine{world: world}
	for _, i := range members {
		c := &conditions[i]
		s := seat{name: c.entrant, rules: c.rules, index: i, player: c.newPlayer(), policy: c.policy}
		if c.newPolicy != nil {
			s.policy = c.newPolicy(s.rules)
		}
		e.seats = append(e.seats, s)
	}
	return e
}

func (e *worldEngine) play(ctx context.Context, id game.ID, tallies []tally) error {
	for i := range e.seats {
		seat := &e.seats[i]
		switch err := seat.play(ctx, e.world, id); {
		case err == nil:
			tallies[seat.index].add(e.world.Record())
		case ctx.Err() != nil:
			return ctx.Err()
		default:
			return fmt.Errorf("entrant %q, game %d: %w", seat.name, id.Number, err)
		}
	}
	return nil
}

// play turns an entrant's impossible choice into an error. Any other panic is left to show its stack.
func (s *seat) play(ctx context.Context, world *game.World, id game.ID) (err error) {
	switch {
	case s.player == nil:
		return errors.New("NewPlayer returned nil")
	case s.policy == nil:
		return errors.New("NewPolicy returned nil")
	}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case uplink.ChoiceError:
			err = fault
		default:
			panic(fault)
		}
	}()
	world.Switch(s.rules, s.policy)
	return ai.Play(ctx, world, s.player, id)
}

type soloEngine struct {
	solos   *game.Solos
	members []int
}

func newSoloEngine(conditions []condition, members []int) *soloEngine {
	solos := make([]game.Solo, len(members))
	for i, member := range members {
		solos[i] = conditions[member].solo
	}
	return &soloEngine{game.NewSolos(solos), members}
}

func (e *soloEngine) play(ctx context.Context, id game.ID, tallies []tally) error {
	for i, score := range e.solos.Play(id) {
		tallies[e.members[i]].addSolo(score)
	}
	return ctx.Err()
}
