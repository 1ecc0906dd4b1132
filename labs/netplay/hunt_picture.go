package netplay

import (
	"cmp"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/weapons"
)

// A HuntPicture is an immutable snapshot of Saucer Hunt, for drawing. Its methods match those of game.World.
type HuntPicture struct {
	Clock time.Duration
	// Lag is the usual time from a press to its launch, less what compensation hides.
	Lag time.Duration
	// Truth is the saucer's true distance short of the ship, if the overlay is to show it.
	Truth *weapons.Distance

	rules   *game.Rules
	record  game.Record
	ready   weapons.Set
	ends    []shotEnd
	tracks  [][]protocol.State
	ahead   time.Duration // how far past its last update a flying saucer is drawn
	waiting []int

	sentAt, freeAt time.Duration
}

// Record returns the game so far.
func (p *HuntPicture) Record() *game.Record { return &p.record }

// Ready returns the weapons that can fire.
func (p *HuntPicture) Ready() weapons.Set { return p.ready }

// Waiting returns the commands not yet sent, as indexes of the record's shots.
func (p *HuntPicture) Waiting() []int { return p.waiting }

// Gap returns when the last packet left the uplink, negative if none has, and when the next one may.
func (p *HuntPicture) Gap() (from, to time.Duration) { return p.sentAt, p.freeAt }

// MissedBy returns how much too late a shot of the record was, negative if too early.
func (p *HuntPicture) MissedBy(shot *game.Shot) time.Duration { return p.endOf(shot).missedBy }

// HeardAt returns when the verdict on a shot of the record came.
func (p *HuntPicture) HeardAt(shot *game.Shot) time.Duration { return p.endOf(shot).heardAt }

func (p *HuntPicture) endOf(shot *game.Shot) shotEnd {
	for i := range slices.Backward(p.record.Shots) {
		if shot == &p.record.Shots[i] {
			return p.ends[i]
		}
	}
	return shotEnd{}
}

// Locate returns a saucer's position at a time. It interpolates between two updates,
// and after the last update extrapolates from the last two.
func (p *HuntPicture) Locate(saucer int, at time.Duration) game.Sighting {
	const (
		// offField is where a saucer is before its first update.
		offField = 1e5 * weapons.Cell
		fastest  = weapons.Speed(1000 * weapons.Cell)
		longest  = time.Minute
	)
	track := p.tracks[saucer]
	if len(track) == 0 {
		return game.Sighting{Number: saucer, ShortOfShip: offField}
	}
	timeOf := func(s protocol.State) time.Duration { return p.rules.Time(game.Tick(s.Tick)) }
	i, _ := slices.BinarySearchFunc(track, at, func(s protocol.State, at time.Duration) int { return cmp.Compare(timeOf(s), at) })
	i = min(max(i, 1), len(track)-1)
	latest, lag := track[i], min(max(at-timeOf(track[i]), -longest), longest)
	seen := game.Sighting{Number: saucer, Tell: game.Tell(cmp.Compare(latest.Y, 0)), ShortOfShip: weapons.Distance(latest.X)}
	if i > 0 {
		earlier := track[i-1]
		speed := (earlier.X - latest.X) * weapons.BaseTick.Microseconds() / (timeOf(latest) - timeOf(earlier)).Microseconds()
		seen.Speed = min(max(weapons.Speed(speed), 0), fastest)
	}
	if !p.record.Saucers[saucer].Gone {
		lag = min(lag, p.ahead)
	}
	seen.ShortOfShip -= seen.Speed.Over(lag)
	return seen
}
