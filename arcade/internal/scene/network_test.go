package scene

import (
	"path/filepath"
	"testing"
	"time"

	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/replay"
	"saucerhunt/uplink"
)

func TestEveryPolicyCanBeChosenPlayedAndReplayed(t *testing.T) {
	learned := 0
	learn := func(hunt.Config, hunt.Knowledge) (hunt.LinkKnowledge, error) {
		learned++
		return hunt.LinkKnowledge{Tuning: &hunt.Tuning{Order: []uplink.Flow{2, 0, 1, 3}}}, nil
	}
	for steps, policy := range hunt.PolicyNames() {
		h := start(t, Options{Setup: steady(t, "network.gap_ms=200", "network.jitter_ms=10", "network.loss=0.1"), LearnLink: learn})
		h.press("S", keyDown, keyDown, keyDown)
		for range steps {
			h.press(keyRight)
		}
		h.press(keyEscape, "P", Enter)
		h.until("Playing")
		h.toAge(25)
		h.press(keySpace)
		h.until("Results")

		path := filepath.Join(t.TempDir(), "round.json")
		if err := h.saved[0].Save(path); err != nil {
			t.Fatal(err)
		}
		saved, err := replay.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := saved.Verify(t.Context()); err != nil || string(saved.Config.Network.Policy) != policy || saved.Config.Network.JitterMS != 10 {
			t.Errorf("%s was saved with %+v: %v", policy, saved.Config.Network, err)
		}
	}
	if learned != 2 {
		t.Errorf("learned %d times, want once for tuned and once for lookahead", learned)
	}
}

func TestATypicalLinkIsRemembered(t *testing.T) {
	h := start(t, Options{Setup: steady(t)})
	for h.press("S"); !h.network().Link.Typical(); {
		h.press(keyLeft)
	}
	again := startIn(t, h.dir, Options{Setup: steady(t)})
	if got, want := DescribeNetwork(again.network()), "Typical 3g · 720 ± 24 ms latency · 7% loss · 33 ms gap · FIFO"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheWindowGoesOnWhileAPolicyLearns(t *testing.T) {
	var pending []func()
	h := start(t, Options{
		Setup: steady(t), Background: func(work func()) { pending = append(pending, work) },
		LearnLink: func(hunt.Config, hunt.Knowledge) (hunt.LinkKnowledge, error) {
			return hunt.LinkKnowledge{Tuning: &hunt.Tuning{Order: []uplink.Flow{2, 0, 1, 3}}}, nil
		},
	})
	network := h.network()
	network.Policy = game.Tuned
	h.setNetwork(network)
	h.startNewRound()
	h.wait(time.Second)
	h.on("Learning")
	h.press(keyEscape)
	h.on("")

	h.startNewRound()
	pending[1]()
	h.until("Playing")
	if h.match().Tuning.Order[0] != 2 {
		t.Errorf("the round has the tuning %+v", h.match().Tuning)
	}
}
