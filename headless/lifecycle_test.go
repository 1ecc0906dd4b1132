package headless

import (
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/testkit"
	"saucerhunt/results"
	"saucerhunt/results/report"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

func againstFIFO(t *testing.T, entrant Entrant, workers int) (results.Comparison, error) {
	entrant.Name = "mine"
	return CompareEntrants(t.Context(), configOf(gametest.Salvo()), []Entrant{{Policy: game.FIFO}, entrant}, Options{Games: 64, Seed: 3, Workers: workers})
}

// A rotating policy keeps state: it counts its choices.
type rotating struct{ choices int }

func (r *rotating) Choose(backlog uplink.Backlog) uplink.Choice {
	r.choices++
	return uplink.Choice{Index: r.choices / 7 % len(backlog.Waiting)}
}

// A managed policy is told when a game starts, and is closed.
type managed struct {
	rotating
	failAt int
	open   *atomic.Int64
}

func (m *managed) Start(game.ID) { m.choices = 0 }

func (m *managed) Err() error {
	if m.failAt > 0 && m.choices >= m.failAt {
		return errors.New("out of ideas")
	}
	return nil
}

func (m *managed) Close() error {
	m.open.Add(-1)
	return nil
}

func TestAPolicyThatKeepsStateScoresAlikeOnAnyWorkers(t *testing.T) {
	var open, made atomic.Int64
	want := ""
	for _, newPolicy := range []func(*game.Rules) uplink.Policy{
		func(*game.Rules) uplink.Policy { return new(rotating) },
		func(*game.Rules) uplink.Policy {
			open.Add(1)
			made.Add(1)
			return uplink.LongestWait(&managed{open: &open}, time.Hour)
		},
	} {
		for _, workers := range []int{1, 2, 4} {
			got := asJSON(t, testkit.Must(againstFIFO(t, Entrant{NewPolicy: newPolicy}, workers)))
			if want == "" {
				want = got
			}
			if got != want || strings.Contains(got, "differently") {
				t.Errorf("%d workers give %s, want %s and no warning", workers, got, want)
			}
		}
	}
	// Each of four variants makes one for each worker, and the check of repeating makes one.
	if open.Load() != 0 || made.Load() > 4*(1+2+4)+3 {
		t.Errorf("%d policies with a Start were made, and %d are still open", made.Load(), open.Load())
	}
}

func TestAPolicyThatCarriesStateOverIsNamed(t *testing.T) {
	shared := new(rotating)
	comparison := testkit.Must(againstFIFO(t, Entrant{NewPolicy: func(*game.Rules) uplink.Policy { return shared }}, 1))
	if notes := strings.Join(report.OfComparison(comparison).Notes(), " "); !strings.Contains(notes, `"mine" played one game twice, and differently`) {
		t.Errorf("the notes are %q", notes)
	}
}

func TestAPolicyThatFailsEndsTheRunAndIsClosed(t *testing.T) {
	var open atomic.Int64
	_, err := againstFIFO(t, Entrant{NewPolicy: func(*game.Rules) uplink.Policy {
		open.Add(1)
		return &managed{failAt: 10, open: &open}
	}}, 2)
	if err == nil || !strings.Contains(err.Error(), `entrant "mine", game 1: the policy failed by tick`) || !strings.HasSuffix(err.Error(), "out of ideas") || open.Load() != 0 {
		t.Errorf("got %v, with %d still open", err, open.Load())
	}
}

// A piped player sees only what has been through JSON. It fails in one game, or else on closing.
type piped struct {
	ai.Player
	failIn, game int
	closeErr     error
}

func (p *piped) Start(id game.ID) {
	p.game = id.Number
	p.Player.Start(id)
}

func (p *piped) Act(view game.View) []weapons.ID {
	if view.Ready() == 0 {
		return nil
	}
	var seen game.View
	testkit.Succeed(json.Unmarshal(testkit.Must(json.Marshal(view)), &seen))
	return p.Player.Act(seen)
}

func (p *piped) Close() error { return p.closeErr }

func (p *piped) Err() error {
	if p.game == p.failIn {
		return errors.New("broken pipe")
	}
	return nil
}

func TestAPlayerNeedsOnlyAViewAndMayFail(t *testing.T) {
	play := func(p piped) (results.Comparison, error) {
		return CompareEntrants(t.Context(), configOf(gametest.Salvo()), []Entrant{{}, {Name: "mine", NewPlayer: func(rules *game.Rules) ai.Player {
			own := p
			own.Player = testkit.Must(ai.New(ai.DefaultConfig(), rules))()
			return &own
		}}}, Options{Games: 4})
	}
	if runs := testkit.Must(play(piped{})).Runs; runs[0].Points != runs[1].Points {
		t.Errorf("through a pipe our player scores %v, and otherwise %v", runs[1].Points, runs[0].Points)
	}
	for want, p := range map[string]piped{
		`entrant "mine", game 3: the player failed on tick 0: broken pipe`: {failIn: 3},
		`entrant "mine", on closing: still running`:                        {closeErr: errors.New("still running")},
	} {
		if _, err := play(p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// Workers share the table's policies, so a row that kept state would play a game differently after other games.
func TestNoPolicyOfTheTableKeepsState(t *testing.T) {
	config := configOf(gametest.Salvo())
	config.Game.DurationS = 20
	for _, row := range hunt.Policies() {
		config.Network.Policy = row.Name
		var points []results.Estimate
		for _, workers := range []int{1, 4} {
			run, err := Run(t.Context(), config, Options{Games: 400, Seed: 3, Workers: workers})
			if err != nil {
				t.Fatal(err)
			}
			points = append(points, run.Points)
		}
		if points[0] != points[1] {
			t.Errorf("%s scores %v on one worker and %v on four", row.Name, points[0], points[1])
		}
	}
}
