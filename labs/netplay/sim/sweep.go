package sim

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/headless"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/referee"
	"saucerhunt/results"
)

const maxConditions = 10_000

// A Sweep plays the same games of the target range under each condition of a grid,
// and sums them exactly, as a headless.Sweep does. It is not safe for concurrent use.
type Sweep struct {
	// EachGame, if set, gets every game's score under every condition, in order. Its error stops the work.
	EachGame func(number, condition int, score targetrange.Score) error

	axes  results.Axes
	menus []netplay.Menu
	// pairs starts with each condition against its baseline, if the compensation is varied.
	pairs [][2]int
	sums  sums
}

// sums is a stored format: fields may be added, and none may change.
type sums struct {
	Games      int              `json:"games"`
	Conditions []tally          `json:"conditions"`
	Pairs      []results.Paired `json:"pairs,omitempty"`
}

type tally struct {
	Shots      int64          `json:"shots"`
	Hits       int64          `json:"hits"`
	EndedEarly int64          `json:"ended_early"`
	Points     results.Sample `json:"points"`
	Targets    results.Sample `json:"targets"`
	RoundTrip  results.Sample `json:"round_trip_us"`
	Accuracy   results.Ratio  `json:"accuracy"`
	PerTarget  results.Ratio  `json:"points_per_target"`
}

type outcome struct {
	targetrange.Score
	roundTrip       time.Duration
	began, finished bool
}

// NewSweep checks a config for each condition of the axes, in their order. Its error names the condition at fault.
func NewSweep(axes results.Axes, configs []netplay.RangeConfig) (*Sweep, error) {
	if len(configs) != axes.Size() {
		return nil, fmt.Errorf("%d configs for a grid of %d conditions", len(configs), axes.Size())
	}
	if len(configs) > maxConditions {
		return nil, fmt.Errorf("%d conditions are more than the range's limit of %d; vary fewer values", len(configs), maxConditions)
	}
	s, axis := &Sweep{axes: axes}, axes.OfCompensation()
	for i, config := range configs {
		g, err := netplay.NewRange(config)
		if err != nil {
			return nil, fmt.Errorf("at %s: %w", axes.Describe(i), err)
		}
		if s.menus = append(s.menus, netplay.NewMenu(g)); axis >= 0 {
			s.pairs = append(s.pairs, [2]int{axes.Baseline(i, axis), i})
		}
	}
	for baseline := 1; s.isComparison() && baseline < len(configs); baseline++ {
		for rival := baseline + 1; rival < len(configs); rival++ {
			s.pairs = append(s.pairs, [2]int{baseline, rival})
		}
	}
	s.sums = sums{Conditions: make([]tally, len(configs)), Pairs: make([]results.Paired, len(s.pairs))}
	return s, nil
}

func (s *Sweep) isComparison() bool { return len(s.axes) == 1 && s.axes.OfCompensation() == 0 }

// Games returns how many games the sweep holds.
func (s *Sweep) Games() int { return s.sums.Games }

// Play is that of a headless.Sweep.
func (s *Sweep) Play(ctx context.Context, first int, options headless.Options, checkpoint func() error) error {
	if report := options.Progress; report != nil {
		conditions := int64(len(s.menus))
		options.Progress = func(p headless.Progress) {
			report(headless.Progress{Done: p.Done * conditions, Total: p.Total * conditions})
		}
	}
	return headless.Each(ctx, first, options, s.playAll, func(id game.ID, outcomes []outcome) error {
		for i := 0; s.EachGame != nil && i < len(outcomes); i++ {
			if err := s.EachGame(id.Number, i, outcomes[i].Score); err != nil {
				return err
			}
		}
		if s.add(outcomes); checkpoint == nil {
			return nil
		}
		return checkpoint()
	})
}

func (s *Sweep) playAll(ctx context.Context, id game.ID) ([]outcome, error) {
	outcomes := make([]outcome, len(s.menus))
	for i, menu := range s.menus {
		log, err := Play(menu, menu.Default(0), id)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		outcomes[i] = outcome{log.Score(), log.RoundTrip(), log.Ending != "", log.Ending == referee.Finished}
	}
	return outcomes, nil
}

func (s *Sweep) add(outcomes []outcome) {
	s.sums.Games++
	for i, o := range outcomes {
		t, shots, hits := &s.sums.Conditions[i], int64(o.Shots), int64(o.Hits)
		t.Shots, t.Hits = t.Shots+shots, t.Hits+hits
		t.Points.Add(int64(o.Points))
		t.Targets.Add(hits)
		t.Accuracy.Add(hits, shots)
		t.PerTarget.Add(int64(o.Points), hits)
		if o.began {
			t.RoundTrip.Add(o.roundTrip.Microseconds())
		}
		if !o.finished {
			t.EndedEarly++
		}
	}
	for i, pair := range s.pairs {
		s.sums.Pairs[i].Add(int64(outcomes[pair[0]].Points), int64(outcomes[pair[1]].Points))
	}
}

// Sums returns the sweep's exact sums as JSON, for AddSums.
func (s *Sweep) Sums() (json.RawMessage, error) { return json.Marshal(s.sums) }

// AddSums adds the games of another sweep of the same grid and seed, which must not be among this one's.
func (s *Sweep) AddSums(text json.RawMessage) error {
	var other sums
	if err := json.Unmarshal(text, &other); err != nil {
		return err
	}
	if other.Games < 0 || len(other.Conditions) != len(s.menus) || len(other.Pairs) != len(s.pairs) {
		return errors.New("the sums are not of this grid")
	}
	s.sums.Games += other.Games
	for i, o := range other.Conditions {
		t := &s.sums.Conditions[i]
		t.Shots, t.Hits, t.EndedEarly = t.Shots+o.Shots, t.Hits+o.Hits, t.EndedEarly+o.EndedEarly
		t.Points.Merge(o.Points)
		t.Targets.Merge(o.Targets)
		t.RoundTrip.Merge(o.RoundTrip)
		t.Accuracy.Merge(o.Accuracy)
		t.PerTarget.Merge(o.PerTarget)
	}
	for i, pair := range other.Pairs {
		s.sums.Pairs[i].Merge(pair)
	}
	return nil
}
