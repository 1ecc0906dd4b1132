package gym

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/fileio"
	"saucerhunt/internal/lists"
)

const stateVersion = 1

// A state is a stored format. The rules give back the whole of each game from its history.
type state struct {
	FormatVersion int `json:"format_version"`
	// Setup is a digest of the role, the config and the rules.
	Setup string    `json:"setup"`
	Games []history `json:"games"`
}

type history struct {
	Seed  uint64 `json:"seed"`
	Game  int    `json:"game"`
	Steps int    `json:"steps"`
	// Ended means that the agent has been told of the game's end.
	Ended bool `json:"ended"`
	// Moves has the steps whose action was not 0.
	Moves []move `json:"moves"`
}

type move struct {
	Step   int    `json:"step"`
	Action action `json:"action"`
}

func (s *setup) digest() string {
	network := s.config.Network
	facts := fmt.Sprint(s.role, configs.Changes(hunt.DefaultConfig(), s.config), network.Recording.Digest(), game.RevisionOf(network))
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(facts)))
}

func (b *Batch) state() ([]byte, error) {
	return json.Marshal(state{stateVersion, b.digest, lists.Each(b.envs, func(e env) history { return e.history })})
}

// restore takes a state of as many games as the batch, or of one game for them all. After an error, nothing has changed.
func (b *Batch) restore(text []byte) error {
	var s state
	if err := fileio.DecodeJSON(string(text), stateVersion, &s); err != nil {
		return fmt.Errorf("the state %w", err)
	}
	switch {
	case s.Setup != b.digest:
		return errors.New("the state is of another environment or config, or of other rules")
	case len(s.Games) != 1 && len(s.Games) != len(b.envs):
		return fmt.Errorf("the state has %d games, and this environment has %d", len(s.Games), len(b.envs))
	}
	for _, h := range s.Games {
		next := 0
		for _, m := range h.Moves {
			if m.Step < next || m.Step >= h.Steps {
				return errors.New("the state is damaged: its moves are out of order")
			}
			next = m.Step + 1
		}
		if h.Steps < 0 || h.Game < 1 {
			return errors.New("the state is damaged: a game's number or length is out of range")
		}
	}
	for i := range b.envs {
		b.envs[i].restore(s.Games[i%len(s.Games)])
	}
	b.showAll()
	return nil
}
