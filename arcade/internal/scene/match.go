package scene

import (
	"slices"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/weapons"
)

// A Match is a world that runs by a clock. The world keeps its fixed tick and
// the clock lies within that tick, so what is drawn moves at any frame rate.
type Match struct {
	Setup
	ID game.ID
	// Course is what to draw. It is the World, or on a server what has been heard of that.
	Course Course
	World  *game.World
	Clock  time.Duration
	// End is the tick on which the match stops.
	End game.Tick
	// Overtakes lists the moments when the policy put one command ahead of an older one.
	Overtakes []Overtake

	player ai.Player // nil when a person plays
	// arrivals stand in for a player in a server's log, and so many have been launched.
	arrivals []netplay.Arrival
	launched int
	// On a server, trigger stands in for the World, and picture is the Course.
	trigger func(weapons.ID) bool
	picture *netplay.HuntPicture
	// blind keeps the timing of misses back.
	blind bool
	// open lists the shots still to be heard. So many have been opened, and so many compared for overtaking.
	open             []int
	opened, compared int
	cues             []Cue
}

// A Course is a game so far, by the methods of a game.World.
type Course interface {
	Record() *game.Record
	Ready() weapons.Set
	Locate(saucer int, at time.Duration) game.Sighting
	MissedBy(*game.Shot) time.Duration
	Waiting() []int
	Gap() (from, to time.Duration)
}

type ownWorld struct{ *game.World }

// An Overtake is Shot passing the older Passed, both indexes of the world's shots.
type Overtake struct {
	Shot, Passed int
	At           time.Duration
}

func newMatch(setup Setup, id game.ID, player ai.Player) *Match {
	m := &Match{Setup: setup, ID: id, World: setup.newWorld(id), End: setup.Rules.Ticks(), player: player}
	m.Course, m.trigger = ownWorld{m.World}, m.World.Fire
	m.restart()
	return m
}

// Length is the time at which the match stops.
func (m *Match) Length() time.Duration { return m.Rules.Time(m.End) }

// Over reports whether the match has reached its end.
func (m *Match) Over() bool { return m.tick() >= m.End }

// Time returns the Clock.
func (m *Match) Time() time.Duration { return m.Clock }

// Tick returns the tick that is on show.
func (m *Match) Tick() int { return int(m.tick()) }

func (m *Match) tick() game.Tick { return game.Tick(m.Clock / m.tickLength()) }

func (m *Match) tickLength() time.Duration { return m.Rules.Time(1) }

// Lag returns the usual time from a press to its launch, by what is on show.
func (m *Match) Lag() time.Duration {
	if m.picture != nil {
		return m.picture.Lag
	}
	return m.Rules.Lag()
}

func (m *Match) restart() {
	m.World.Restart(m.ID)
	m.Clock, m.Overtakes, m.open, m.opened, m.compared, m.launched = 0, nil, nil, 0, 0, 0
	if m.player != nil {
		m.player.Start(m.ID)
	}
	m.act()
}

// fire presses a weapon on the tick that is on show.
func (m *Match) fire(id weapons.ID) {
	if !m.trigger(id) {
		m.cues = append(m.cues, Cue{Sound: DudSound})
		return
	}
	m.cues = append(m.cues, Cue{PressSound, int(id)})
}

func (m *Match) act() {
	for ; m.launched < len(m.arrivals) && m.arrivals[m.launched].Tick <= m.tick(); m.launched++ {
		m.World.Launch(m.arrivals[m.launched].Command)
	}
	if m.player == nil || m.Over() {
		return
	}
	for _, id := range m.player.Act(m.World.View()) {
		m.fire(id)
	}
}

// advance moves the clock on, and returns the sounds since it was last called.
func (m *Match) advance(by time.Duration) []Cue {
	until := min(m.Clock+by, m.Length())
	for played := m.tick(); m.Rules.Time(played+1) <= until; played++ {
		saucers := len(m.World.Record().Saucers)
		m.World.Step()
		m.Clock = m.Rules.Time(played + 1)
		m.review(played, saucers)
		m.act()
	}
	m.Clock = until
	return m.takeCues()
}

// follow shows a server's game as it has now been heard of.
func (m *Match) follow(picture *netplay.HuntPicture) {
	from, saucers := m.tick(), 0
	if m.picture != nil {
		saucers = len(m.picture.Record().Saucers)
	}
	m.picture, m.Course, m.Clock = picture, picture, picture.Clock
	m.review(from, saucers)
}

// review looks at what has happened from a tick on, before which there were so many saucers.
func (m *Match) review(from game.Tick, saucers int) {
	for ; m.opened < len(m.Course.Record().Shots); m.opened++ {
		m.open = append(m.open, m.opened)
	}
	m.noteOvertakes()
	m.listen(from, saucers)
}

func (m *Match) takeCues() []Cue {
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
	shots := m.Course.Record().Shots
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
	shots := m.Course.Record().Shots
	switch aWaits, bWaits := shots[a].Outcome == game.Queued, shots[b].Outcome == game.Queued; {
	case aWaits && bWaits:
		waiting := m.Course.Waiting()
		return slices.Index(waiting, a) < slices.Index(waiting, b)
	case aWaits || bWaits:
		return bWaits
	default:
		return m.SentAt(&shots[a]) < m.SentAt(&shots[b])
	}
}

func (m *Match) listen(from game.Tick, saucers int) {
	record := m.Course.Record()
	if len(record.Saucers) > saucers && saucers > 0 && m.Rules.Wave(saucers) > m.Rules.Wave(saucers-1) {
		m.cues = append(m.cues, Cue{Sound: WaveSound})
	}
	m.open = slices.DeleteFunc(m.open, func(index int) bool {
		shot := &record.Shots[index]
		if shot.Outcome != game.Queued && shot.Outcome != game.Lost && shot.Launch >= from && shot.Launch < m.tick() {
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
