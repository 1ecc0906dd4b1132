package netplay

import (
	"cmp"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// A HuntMirror is the client's copy of a game of Saucer Hunt. It keeps a
// game.Record on the display's clock: a shot launches when it
// is expected to, until the server corrects that, and nothing ends before the server says so.
type HuntMirror struct {
	client *Client
	rules  *game.Rules
	record game.Record
	ends   []shotEnd // by shot
	// tracks has the updates of each saucer, until it is long gone.
	tracks [][]protocol.State
	ready  weapons.Set
	truth  protocol.State
	clock  time.Duration // of the last picture
	// situation is what the policy sees.
	situation game.Situation
}

type shotEnd struct{ heardAt, missedBy time.Duration }

func newHuntMirror(c *Client) *HuntMirror {
	m := &HuntMirror{client: c, rules: c.game.Hunt.Rules, truth: protocol.State{Target: protocol.NoTarget}}
	c.outbox.onDequeue = m.dequeued
	if uplink.Observes(c.game.Hunt.policy) {
		c.outbox.link.Observe(&m.situation)
		c.outbox.observe = m.observe
	}
	return m
}

// advanceClock advances the display's clock, which never goes back even if a clock sync does, and returns its tick.
func (m *HuntMirror) advanceClock(now time.Duration) game.Tick {
	if m.client.hasGameClock() {
		m.clock = min(max(m.clock, m.client.displayTime(now)), m.client.game.Length())
	}
	return game.Tick(m.clock / m.client.game.Tick)
}

func (m *HuntMirror) receiveState(now time.Duration, state protocol.State) {
	m.client.outbox.link.StartFlows(now, m.client.outbox.flowSeed)
	if state.Target < 0 || state.Target != len(m.tracks)-1 {
		return
	}
	if track := &m.tracks[state.Target]; len(*track) == 0 || state.Tick > (*track)[len(*track)-1].Tick {
		*track = append(*track, state)
	}
}

func (m *HuntMirror) receiveTruth(state protocol.State) {
	if state.Tick >= m.truth.Tick {
		m.truth = state
	}
}

func (m *HuntMirror) receiveEvent(now time.Duration, event protocol.Event) {
	const keptTracks = 8
	record, tick := &m.record, m.advanceClock(now)
	switch last := len(record.Saucers) - 1; {
	case event.Kind == protocol.Appeared && event.Number == last+1:
		record.Saucers = append(record.Saucers, game.Visit{Appeared: game.Tick(event.Tick), FromLeft: event.Flag})
		m.tracks = append(m.tracks, nil)
		weaponCount := weapons.ID(len(m.client.game.Hunt.Config.Weapons))
		m.ready = weapons.Only(weaponCount) - 1 // the set of all weapons
		if event.Number >= keptTracks {
			m.tracks[event.Number-keptTracks] = nil
		}
	case event.Kind == protocol.Gone && event.Number == last:
		visit := &record.Saucers[last]
		visit.Gone = true
		visit.Destroyed = event.Flag
		visit.Ended = tick - 1
		m.ready = 0
	case event.Kind == protocol.Over:
		record.Points = event.Points
	case m.client.outbox.sentCommand(event.Number) == nil: // no such command was sent
	case event.Kind == protocol.Launched:
		record.Shots[m.client.outbox.sentCommand(event.Number).shot].Launch = game.Tick(event.Tick)
	case event.Kind == protocol.Judged:
		m.judged(m.client.outbox.sentCommand(event.Number).shot, event)
	}
}

func (m *HuntMirror) judged(index int, event protocol.Event) {
	record, shot := &m.record, &m.record.Shots[index]
	shot.Outcome = event.Outcome
	shot.Points = event.Points
	shot.Centre = event.Flag
	m.ends[index] = shotEnd{m.clock, time.Duration(event.X) * time.Microsecond}
	switch event.Outcome {
	case game.Hit:
		record.Points += event.Points
		record.Streak++
		record.BestStreak = max(record.BestStreak, record.Streak)
	case game.Miss, game.Beaten:
		record.Streak = 0
	default:
	}
}

// Fire gives the command to fire at the saucer on show, and reports whether the weapon was ready.
// Follow the presses of one moment with Advance.
func (m *HuntMirror) Fire(now time.Duration, id weapons.ID) bool {
	if !m.ready.Has(id) || m.client.Status(now).Phase != Playing {
		return false
	}
	m.ready &^= weapons.Only(id)
	saucer := len(m.record.Saucers) - 1
	// The press is timed by the last picture drawn, which is what the player reacted to.
	shot := game.Shot{Weapon: id, Saucer: int32(saucer), Fired: game.Tick(m.clock / m.client.game.Tick)}
	m.client.outbox.add(now, protocol.Command{Weapon: id, Saucer: saucer}, m.rules.Command(len(m.record.Shots), &shot))
	m.record.Shots = append(m.record.Shots, shot)
	m.ends = append(m.ends, shotEnd{})
	return true
}

// dequeued is called as a command leaves the queue. It sets the command's Seen to the tick on which it would launch with no latency,
// since time warp undoes the network's delay, and not the wait in the uplink.
func (m *HuntMirror) dequeued(p *outgoing, wait time.Duration, dropped bool) {
	shot := &m.record.Shots[p.shot]
	shot.Wait = wait
	if dropped {
		shot.Outcome = game.Lost
		return
	}
	sentAt := m.rules.QueuedAt(shot) + wait
	p.command.Seen = min(int(m.rules.NearestTick(sentAt)), m.client.game.Ticks)
	shot.Outcome, shot.Launch = game.Sent, m.rules.NearestTick(sentAt+m.client.Unhidden())
}

// observe shows the policy what a picture would show now.
func (m *HuntMirror) observe(now time.Duration) {
	c, s := m.client, &m.situation
	s.Time = min(max(m.clock, c.displayTime(now)), c.game.Length())
	s.Latency, s.Streak, s.Sent = c.Unhidden(), m.record.Streak, s.Sent[:0]
	s.View = game.View{Now: game.Tick(s.Time / c.game.Tick), WeaponCount: len(c.game.Hunt.Config.Weapons), Loaded: m.ready}
	saucer := len(m.record.Saucers) - 1
	if saucer < 0 || m.record.Saucers[saucer].Gone {
		return
	}
	picture := HuntPicture{rules: m.rules, record: m.record, tracks: m.tracks, ahead: c.furthestAhead()}
	s.Sighting, s.InSight = picture.Locate(saucer, m.rules.Time(s.Now)), true
	for i := len(m.record.Shots) - 1; i >= 0 && int(m.record.Shots[i].Saucer) == saucer; i-- {
		if shot := &m.record.Shots[i]; shot.Outcome == game.Sent {
			s.Sent = append(s.Sent, game.SentCommand{Weapon: shot.Weapon, At: m.rules.QueuedAt(shot) + shot.Wait})
		}
	}
	slices.SortFunc(s.Sent, func(a, b game.SentCommand) int { return cmp.Compare(a.At, b.At) })
}

// Look returns the picture for a time.
func (m *HuntMirror) Look(now time.Duration) *HuntPicture {
	m.advanceClock(now)
	c, o := m.client, &m.client.outbox
	p := &HuntPicture{
		Clock: m.clock, Lag: o.pipelineDelay + m.client.Unhidden(),
		rules: m.rules, record: m.record, ready: m.ready, ends: slices.Clone(m.ends), tracks: slices.Clone(m.tracks), ahead: 2 * c.game.Tick,
	}
	p.record.Shots, p.record.Saucers = slices.Clone(m.record.Shots), slices.Clone(m.record.Saucers)
	if c.game.Netplay.Compensation.Predicts() {
		p.ahead = c.furthestAhead()
	}
	if last := len(m.record.Saucers) - 1; c.peeking && last >= 0 && m.truth.Target == last && !m.record.Saucers[last].Gone {
		p.Truth = new(weapons.Distance(m.truth.X))
	}
	p.waiting, p.record.Flows = o.waiting(), slices.Clone(o.link.Flows())
	// The link's times are the client's own, and the picture's are the game's.
	freeAt, _ := o.link.FreeAt()
	p.sentAt, p.freeAt = -1, m.clock+freeAt-now
	if sentAt := o.link.SentAt(); sentAt >= 0 {
		p.sentAt = m.clock + sentAt - now
	}
	return p
}
