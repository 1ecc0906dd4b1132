package gym

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/replay"
)

// MostEnvs is the limit on a Batch.
const MostEnvs = 65536

// A Batch is some games of one config, which step together.
type Batch struct {
	*setup
	digest   string
	features []feature
	envs     []env
	// frame shows the games as the last reset, step or restore left them.
	frame frame
}

// NewBatch has the config's policy learn, if it is to play. Each game is game 1 of seed 0 until it is reset.
func NewBatch(ctx context.Context, config hunt.Config, role Role, envs int) (*Batch, error) {
	s, err := newSetup(ctx, config, role)
	if err != nil {
		return nil, err
	}
	b := &Batch{setup: s, digest: s.digest(), features: s.firingFeatures(), envs: make([]env, envs)}
	if role == Policy {
		b.features = s.sendingFeatures()
	}
	b.frame = newFrame(envs, len(b.features))
	for i := range b.envs {
		b.envs[i] = s.newEnv()
		b.envs[i].reset(game.ID{Number: 1})
	}
	return b, nil
}

// Close frees the games.
func (b *Batch) Close() {
	for i := range b.envs {
		b.envs[i].stop()
	}
}

// A restart says which game an environment is to play. What it leaves out stays, but for the game's number, which moves on by one.
type restart struct {
	Seed *uint64 `json:"seed"`
	Game int     `json:"game"`
}

// reset takes a restart for each environment, or null for one that goes on.
func (b *Batch) reset(text []byte) error {
	var restarts []*restart
	if err := json.Unmarshal(text, &restarts); err != nil || len(restarts) != len(b.envs) {
		return errors.New("a reset needs an entry for each environment")
	}
	for i, r := range restarts {
		if r == nil {
			continue
		}
		id := b.envs[i].nextGame()
		if r.Seed != nil {
			id = game.ID{Seed: *r.Seed, Number: 1}
		}
		if r.Game > 0 {
			id.Number = r.Game
		}
		b.envs[i].reset(id)
	}
	b.showAll()
	return nil
}

func (b *Batch) showAll() {
	for i := range b.envs {
		b.frame.show(i, &b.envs[i], 0)
	}
}

func (e *env) nextGame() game.ID { return game.ID{Seed: e.Seed, Number: e.Game + 1} }

// step takes a byte for each weapon of each Player, or one for each Policy. A game that ended at the last step ignores its action, and starts the next.
func (b *Batch) step(actions []byte) error {
	size := 1
	if b.role == Player {
		size = len(b.config.Weapons)
	}
	if len(actions) != size*len(b.envs) {
		return fmt.Errorf("a step needs %d bytes of actions, and has %d", size*len(b.envs), len(actions))
	}
	for i := range b.envs {
		e := &b.envs[i]
		if e.Ended {
			e.reset(e.nextGame())
			b.frame.show(i, e, 0)
			continue
		}
		before := e.world.Record().Points
		if !e.world.Over() { // as one that has no choice in it is from the start
			e.act(actionOf(actions[i*size : (i+1)*size]))
		}
		e.Ended = e.world.Over()
		b.frame.show(i, e, e.world.Record().Points-before) // while the game is still in the processor's cache
	}
	return nil
}

// actionOf takes one byte as a number, and several as bits.
func actionOf(bytes []byte) (a action) {
	for i, b := range bytes {
		a |= action(b) << i
	}
	return a
}

// replay returns the file of one environment's game so far.
func (b *Batch) replay(text []byte) ([]byte, error) {
	var index int
	if err := json.Unmarshal(text, &index); err != nil || index < 0 || index >= len(b.envs) {
		return nil, fmt.Errorf("the environments are 0 to %d", len(b.envs)-1)
	}
	e := &b.envs[index]
	if e.world.Tick() == 0 {
		return nil, errors.New("this game has not played a tick; save a replay after its last step, and before the reset")
	}
	return replay.Of(b.config, game.ID{Seed: e.Seed, Number: e.Game}, b.knowledge, e.world).Encode()
}
