package ai

import (
	"math"
	"time"

	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/internal/chance"
	"saucerhunt/internal/numeric"
)

// MarksmanConfig is the target range's [player] table.
type MarksmanConfig struct {
	Model         MarksmanModel `toml:"model" doc:"Whether the player clicks as a person might, or exactly on the centre that is drawn."`
	LeadLatency   bool          `toml:"lead_latency" doc:"Whether the human model aims ahead by the usual latency when nothing hides it."`
	ReactionMS    float64       `toml:"reaction_ms" range:"0,10000" doc:"Time from a new target, or the mark of a miss, to the start of the hand's move."`
	MSPerBit      float64       `toml:"ms_per_bit" range:"0,10000" doc:"That move takes this, times log2(1 + distance / diameter), by Fitts's law."`
	LastLookMS    float64       `toml:"last_look_ms" range:"0,1000" doc:"How long before its click the human model can last correct its aim."`
	SpeedError    float64       `toml:"speed_error" range:"0,0.5" doc:"Standard deviation of its judgement of the target's speed, as a share."`
	TimingErrorMS float64       `toml:"timing_error_ms" range:"0,10000" doc:"Standard deviation of the moment of each of its clicks."`
	AimErrorPX    float64       `toml:"aim_error_px" range:"0,1000" doc:"Standard deviation of its hand, across and down."`
}

// A MarksmanModel is Human or Ideal.
type MarksmanModel string

// Choices lists the valid models.
func (MarksmanModel) Choices() []string { return []string{string(Human), string(Ideal)} }

// DefaultMarksman returns a practised human model. It has not been validated against people.
func DefaultMarksman() MarksmanConfig {
	human := DefaultConfig()
	return MarksmanConfig{
		Model: MarksmanModel(Human), LeadLatency: true, ReactionMS: human.ReactionMS, MSPerBit: 150, LastLookMS: 100,
		SpeedError: human.SpeedError, TimingErrorMS: human.TimingErrorMS, AimErrorPX: 5,
	}
}

// A Frame is what the target range's screen shows.
type Frame struct {
	Time time.Duration
	targetrange.Sighting
	// Verdicts counts the shots whose marks have appeared.
	Verdicts int
	// Unhidden is the usual latency, as far as no compensation hides it.
	Unhidden time.Duration
	// Glides means that the target moves on every frame, and not in steps.
	Glides bool
}

// A Marksman plays the target range. It takes aim, clicks, and waits for that shot's mark.
type Marksman struct {
	config MarksmanConfig
	rules  *targetrange.Rules
	game   chance.Stream

	cursor targetrange.Point
	// seen holds the moves of the present target.
	seen          []Frame
	clicks, tries int
	aiming        bool
	clickAt       time.Duration
}

// NewMarksman returns the player of one game. The config must have been checked.
func NewMarksman(config MarksmanConfig, rules *targetrange.Rules, id game.ID) *Marksman {
	return &Marksman{config: config, rules: rules, game: chance.OfGame(id.Seed, id.Number), cursor: rules.Size().Scaled(1, 2)}
}

// Act sees a frame, and returns where to click on it, if anywhere.
func (m *Marksman) Act(frame Frame) (targetrange.Point, bool) {
	switch last := len(m.seen) - 1; {
	case last < 0 || m.seen[last].Target != frame.Target:
		m.seen, m.tries = append(m.seen[:0], frame), 0
		m.takeAim(frame)
	case m.seen[last].At != frame.At:
		m.seen = append(m.seen, frame)
	}
	// A shot that its uplink dropped never gets a mark.
	if !m.aiming && frame.Time > m.clickAt+targetrange.History {
		m.clicks = frame.Verdicts
	}
	if !m.aiming && frame.Verdicts >= m.clicks {
		m.takeAim(frame)
	}
	if !m.aiming || frame.Time < m.clickAt {
		return targetrange.Point{}, false
	}
	m.cursor = frame.At
	if m.config.Model == MarksmanModel(Human) {
		m.cursor = m.humanAim(frame)
	}
	m.aiming, m.clicks, m.tries = false, m.clicks+1, m.tries+1
	return m.cursor, true
}

func (m *Marksman) takeAim(frame Frame) {
	// A hand that has been on the target has followed it since.
	distance, diameter := frame.At.Minus(m.cursor).Length(), 2*m.rules.Radius()
	if m.tries > 0 {
		distance = diameter
	}
	bits := numeric.Log(1+float64(distance)/float64(diameter)) / math.Ln2
	m.aiming, m.clickAt = true, frame.Time+numeric.FromMillis(m.config.ReactionMS)+numeric.FromMillis(float64(m.config.MSPerBit*bits))
}

// humanAim carries the target on from the last look at it, by the velocity that it seemed to have.
func (m *Marksman) humanAim(frame Frame) targetrange.Point {
	// The eye judges a velocity over about this long.
	const watched = 200 * time.Millisecond
	c := m.config
	lastLook := frame.Time - numeric.FromMillis(c.LastLookMS)
	latest := m.seenAt(lastLook)
	earlier := m.seenAt(latest.Time - watched)
	draw := func(purpose chance.Purpose, i int, deviation int64) int64 {
		return m.game.OfSaucer(frame.Target, purpose).Normal(uint64(2*m.tries+i), deviation)
	}
	lead := frame.Time - latest.Time
	if !frame.Glides {
		// A target that moves in steps is, on average, half a step behind one that glides.
		lead -= m.rules.Tick() / 2
	}
	if c.LeadLatency {
		lead += frame.Unhidden
	}
	seemsPPM := 1e6 + draw(chance.SpeedError, 0, int64(math.Round(c.SpeedError*1e6)))
	leadMicros := lead.Microseconds()*seemsPPM/1e6 + draw(chance.TimingError, 0, numeric.FromMillis(c.TimingErrorMS).Microseconds())
	aim := m.rules.Inside(latest.At.Plus(latest.At.Minus(earlier.At).Scaled(leadMicros, max(1, (latest.Time-earlier.Time).Microseconds()))))
	hand := int64(targetrange.Pixels(c.AimErrorPX))
	return aim.Plus(targetrange.Point{X: targetrange.Length(draw(chance.AimError, 0, hand)), Y: targetrange.Length(draw(chance.AimError, 1, hand))})
}

// seenAt returns the target's last move up to a time, or else its first.
func (m *Marksman) seenAt(t time.Duration) Frame {
	i := len(m.seen) - 1
	for i > 0 && m.seen[i].Time > t {
		i--
	}
	return m.seen[i]
}
