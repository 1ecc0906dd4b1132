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
	// State is the game to draw. It is the World, or in a network game what the server has sent so far.
	State gameState
	World *game.World
	Clock time.Duration
	// End is the tick on which the match stops.
	End game.Tick
	// Overtakes lists the moments when the policy put one command ahead of an older one.
	Overtakes []Overtake

	player ai.Player // nil when a person plays
	// arrivals replace the player when the match is a server's log. launched counts those that have been launched.
	arrivals []netplay.Arrival
	launched int
	// tryFire is World.Fire, or in a network game sends the press to the server.
	tryFire func(weapons.ID) bool
	// picture is the State of a network game, and nil otherwise.
	picture *netplay.HuntPicture
	// hideMissTimes leaves out how early or late a miss was.
	hideMissTimes bool
	// unresolved lists the shots whose outcome has had no sound yet.
	unresolved []int
	// shotsSeen counts the shots that have been added to that list, and shotsCompared those checked for overtaking.
	shotsSeen, shotsCompared int
	cues                     []Cue
}

// A gameState is a game so far. Its methods are those of game.World.
type gameState interface {
	Record() *game.Record
	Ready() weapons.Set
	Locate(saucer int, at time.Duration) game.Sighting
	MissedBy(*game.Shot) time.Duration
	Waiting() []int
	Gap() (from, to time.Duration)
}

// An Overtake records that Shot was put ahead of the older shot Passed. Both are indexes of the world's shots.
type Overtake struct {
	Shot, Passed int
	At           time.Duration
}

func newMatch(setup Setup, id game.ID, player ai.Player) *Match {
	m := &Match{Setup: setup, ID: id, World: setup.newWorld(id), End: setup.Rules.Ticks(), player: player}
	m.State = m.World
	m.tryFire = m.World.Fire
	m.restart()
	return m
}

// Length is the time at which the match stops.
func (m *Match) Length() time.Duration { return m.Rules.Time(m.End) }

// Over reports whether the match has reached its end.
func (m *Match) Over() bool { return m.tick() >= m.End }

// Time returns the Clock.
func (m *Match) Time() time.Duration { return m.Clock }

// Tick returns the current tick.
func (m *Match) Tick() int { return int(m.tick()) }

func (m *Match) tick() game.Tick { return game.Tick(m.Clock / m.tickLength()) }

func (m *Match) tickLength() time.Duration { return m.Rules.Time(1) }

// Lag returns the usual time from a press to its launch, as the player sees it.
func (m *Match) Lag() time.Duration {
	if m.picture != nil {
		return m.picture.Lag
	}
	return m.Rules.Lag()
}

func (m *Match) restart() {
	m.World.Restart(m.ID)
	m.Clock = 0
	m.Overtakes = nil
	m.unresolved = nil
	m.shotsSeen = 0
	m.shotsCompared = 0
	m.launched = 0
	if m.player != nil {
		m.player.Start(m.ID)
	}
	m.applyInputs()
}

// fire presses a weapon on the current tick.
func (m *Match) fire(id weapons.ID) {
	if !m.tryFire(id) {
		m.cues = append(m.cues, Cue{Sound: MisfireSound})
		return
	}
	m.cues = append(m.cues, Cue{PressSound, int(id)})
}

// applyInputs applies the current tick's arrivals from a log, or the player's presses.
func (m *Match) applyInputs() {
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
		m.processEvents(played, saucers)
		m.applyInputs()
	}
	m.Clock = until
	return m.takeCues()
}

// showPicture shows the latest picture of a network game.
func (m *Match) showPicture(picture *netplay.HuntPicture) {
	from := m.tick()
	saucers := 0
	if m.picture != nil {
		saucers = len(m.picture.Record().Saucers)
	}
	m.picture = picture
	m.State = picture
	m.Clock = picture.Clock
	m.processEvents(from, saucers)
}

// processEvents finds the overtakes and sounds since the tick from. saucers is how many had appeared before that tick.
func (m *Match) processEvents(from game.Tick, saucers int) {
	for ; m.shotsSeen < len(m.State.Record().Shots); m.shotsSeen++ {
		m.unresolved = append(m.unresolved, m.shotsSeen)
	}
	m.noteOvertakes()
	m.queueSounds(from, saucers)
}

func (m *Match) takeCues() []Cue {
	cues := m.cues
	m.cues = nil
	return cues
}

// seek moves to any time, with no sound.
func (m *Match) seek(to time.Duration) {
	to = max(0, to)
	if to < m.Clock {
		m.restart()
	}
	m.advance(to - m.Clock)
}

func (m *Match) noteOvertakes() {
	shots := m.State.Record().Shots
	for ; m.shotsCompared < len(shots) && m.Rules.QueuedAt(&shots[m.shotsCompared]) < m.Rules.Time(m.tick()); m.shotsCompared++ {
		if policy := m.Network.Policy; policy == game.FIFO || policy == game.Batch || shots[m.shotsCompared].Outcome == game.Lost {
			continue
		}
		newer := m.shotsCompared
		i := slices.IndexFunc(m.unresolved, func(older int) bool {
			return older < newer && shots[older].Outcome != game.Lost && m.leavesBefore(newer, older)
		})
		if i < 0 {
			continue
		}
		// A volley gets one overtake: that of the shot which leaves first.
		overtake := Overtake{Shot: newer, Passed: m.unresolved[i], At: m.Rules.QueuedAt(&shots[newer])}
		last := len(m.Overtakes) - 1
		if last < 0 || m.Overtakes[last].At != overtake.At {
			m.Overtakes = append(m.Overtakes, overtake)
			m.cues = append(m.cues, Cue{Sound: OvertakeSound})
		} else if m.leavesBefore(newer, m.Overtakes[last].Shot) {
			m.Overtakes[last] = overtake
		}
	}
}

func (m *Match) leavesBefore(a, b int) bool {
	shots := m.State.Record().Shots
	aWaits := shots[a].Outcome == game.Queued
	bWaits := shots[b].Outcome == game.Queued
	switch {
	case aWaits && bWaits:
		waiting := m.State.Waiting()
		return slices.Index(waiting, a) < slices.Index(waiting, b)
	case aWaits || bWaits:
		return bWaits
	default:
		return m.SentAt(&shots[a]) < m.SentAt(&shots[b])
	}
}

// queueSounds queues the sounds of new waves, launches and outcomes, and forgets the shots that are over.
func (m *Match) queueSounds(from game.Tick, saucers int) {
	record := m.State.Record()
	if len(record.Saucers) > saucers && saucers > 0 && m.Rules.Wave(saucers) > m.Rules.Wave(saucers-1) {
		m.cues = append(m.cues, Cue{Sound: WaveSound})
	}
	m.unresolved = slices.DeleteFunc(m.unresolved, func(index int) bool {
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
			m.cues = append(m.cues, Cue{Sound: MisfireSound})
		case game.Beaten:
		}
		return true
	})
}
