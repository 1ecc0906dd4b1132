package scene

import (
	"slices"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/weapons"
)

// A Match is a world that runs by a clock. The world keeps its fixed tick and
// the clock lies within that tick, so what is drawn moves at any frame rate.
type Match struct {
	Setup
	ID    game.ID
	World *game.World
	Clock time.Duration
	// End is the tick on which the match stops.
	End game.Tick
	// Overtakes lists the moments when the policy put one command ahead of an older one.
	Overtakes []Overtake

	player ai.Player // nil when a person plays
	// open lists the shots still to be heard, and compared counts those already looked at for overtaking.
	open     []int
	compared int
	cues     []Cue
}

// An Overtake is Shot passing the older Passed, both indexes of the world's shots.
type Overtake struct {
	Shot, Passed int
	At           time.Duration
}

func newMatch(setup Setup, id game.ID, player ai.Player) *Match {
	m := &Match{Setup: setup, ID: id, World: setup.newWorld(id), End: setup.Rules.Ticks(), player: player}
	m.restart()
	return m
}

// Length is the time at which the match stops.
func (m *Match) Length() time.Duration { return m.Rules.Time(m.End) }

// Over reports whether the match has reached its end.
func (m *Match) Over() bool { return m.tick() >= m.End }

func (m *Match) tick() game.Tick { return m.World.View().Tick() }

func (m *Match) restart() {
	m.World.Restart(m.ID)
	m.Clock, m.Overtakes, m.open, m.compared = 0, nil, nil, 0
	if m.player != nil {
		m.player.Start(m.ID)
		m.act()
	}
}

// fire presses a weapon on the tick that is on show.
func (m *Match) fire(id weapons.ID) {
	if !m.World.Fire(id) {
		m.cues = append(m.cues, Cue{Sound: DudSound})
		return
	}
	m.open = append(m.open, len(m.World.Record().Shots)-1)
	m.cues = append(m.cues, Cue{PressSound, int(id)})
}

func (m *Match) act() {
	if m.player == nil || m.Over() {
		return
	}
	for _, id := range m.player.Act(m.World.View()) {
		m.fire(id)
	}
}

// advance moves the clock on, and returns the sounds since it was last called.
func (m *Match) advance(by time.Duration) []Cue {
	m.Clock = min(m.Clock+by, m.Length())
	for m.Rules.Time(m.tick()+1) <= m.Clock {
		played, saucers := m.tick(), len(m.World.Record().Saucers)
		m.World.Step()
		m.noteOvertakes()
		m.listen(played, saucers)
		m.act()
	}
	cues := m.cues
	m.cues = nil
	return cues
}

// seek goes silently to any time.
func (m *Match) seek(to time.Duration) {
	if to = max(0, to); to < m.Clock {
		m.restart()
	}
	m.advance(to - m.Clock)
}

func (m *Match) noteOvertakes() {
	shots := m.World.Record().Shots
	for ; m.compared < len(shots) && m.Rules.QueuedAt(&shots[m.compared]) < m.Rules.Time(m.tick()); m.compared++ {
		if policy := m.Network.Policy; policy == game.FIFO || policy == game.Batch || shots[m.compared].Outcome == game.Lost {
			continue
		}
		newer := m.compared
		i := slices.IndexFunc(m.open, func(older int) bool {
			return older < newer && shots[older].Outcome != game.Lost && m.leavesBefore(newer, older)
		})
		if i < 0 {
			continue
		}
		// Of one volley's overtakes, the one that goes to the front stands for all.
		overtake, last := Overtake{Shot: newer, Passed: m.open[i], At: m.Rules.QueuedAt(&shots[newer])}, len(m.Overtakes)-1
		if last < 0 || m.Overtakes[last].At != overtake.At {
			m.Overtakes, m.cues = append(m.Overtakes, overtake), append(m.cues, Cue{Sound: OvertakeSound})
		} else if m.leavesBefore(newer, m.Overtakes[last].Shot) {
			m.Overtakes[last] = overtake
		}
	}
}

func (m *Match) leavesBefore(a, b int) bool {
	shots := m.World.Record().Shots
	switch aWaits, bWaits := shots[a].Outcome == game.Queued, shots[b].Outcome == game.Queued; {
	case aWaits && bWaits:
		waiting := m.World.Waiting()
		return slices.Index(waiting, a) < slices.Index(waiting, b)
	case aWaits || bWaits:
		return bWaits
	default:
		return m.SentAt(&shots[a]) < m.SentAt(&shots[b])
	}
}

// listen cues what happened on the tick just played, before which there were so many saucers.
func (m *Match) listen(played game.Tick, saucers int) {
	record := m.World.Record()
	if len(record.Saucers) > saucers && m.Rules.Wave(saucers) > m.Rules.Wave(saucers-1) {
		m.cues = append(m.cues, Cue{Sound: WaveSound})
	}
	m.open = slices.DeleteFunc(m.open, func(index int) bool {
		shot := &record.Shots[index]
		if shot.Outcome != game.Queued && shot.Outcome != game.Lost && shot.Launch == played {
			m.cues = append(m.cues, Cue{LaunchSound, int(shot.Weapon)})
		}
		switch shot.Outcome {
		case game.Queued, game.Sent:
			return false
		case game.Hit:
			m.cues = append(m.cues, Cue{HitSound, m.Rules.Multiplier(record.Streak) - 1})
			if shot.Centre {
				m.cues = append(m.cues, Cue{Sound: CentreSound})
			}
		case game.Miss:
			m.cues = append(m.cues, Cue{Sound: MissSound})
		case game.Lost:
			m.cues = append(m.cues, Cue{Sound: DudSound})
		case game.Beaten:
		}
		return true
	})
}
