package targetrange

import (
	"saucerhunt/game"
	"saucerhunt/internal/chance"
)

// A Bot moves the targets. Each one's path depends only on the game's ID and
// its number, so games under different conditions meet the same targets.
type Bot struct {
	rules        *Rules
	game, stream chance.Stream
	target       int
	draws        uint64
	destination  Point
}

// NewBot returns the bot of one game.
func NewBot(rules *Rules, id game.ID) *Bot {
	return &Bot{rules: rules, game: chance.OfGame(id.Seed, id.Number), target: -1}
}

// Move returns the target one step on.
func (b *Bot) Move(now Sighting) Sighting {
	r := b.rules
	if now.Target != b.target {
		b.target, b.stream, b.draws, b.destination = now.Target, b.game.OfSaucer(now.Target, chance.Flight), 0, now.At
	}
	if r.path == Random {
		share, _ := b.stream.Pair(b.draw())
		now.At = r.Inside(now.At.Plus(b.direction().withLength(Length(share.In(chance.Range(0, int64(r.step)))))))
		return now
	}
	if b.destination.Minus(now.At).Length() <= r.step {
		b.destination = r.anywhere(b.stream, b.draw())
	}
	way := b.destination.Minus(now.At)
	length := min(r.step, way.Length())
	if r.path == NearlyStraight {
		share, _ := b.stream.Pair(b.draw())
		way = way.Plus(Point{-way.Y, way.X}.Scaled(share.In(chance.Range(-r.wobble, r.wobble)), 1000))
	}
	now.At = r.Inside(now.At.Plus(way.withLength(length)))
	return now
}

// draw skips draw 0, which placed the target.
func (b *Bot) draw() uint64 {
	b.draws++
	return b.draws
}

// direction draws from a ring, so that every direction is as likely. The ring is longer than any step.
func (b *Bot) direction() Point {
	const radius = 1 << 26
	for {
		across, down := b.stream.Pair(b.draw())
		p := Point{Length(across.In(chance.Range(-radius, radius))), Length(down.In(chance.Range(-radius, radius)))}
		if length := p.Length(); length > radius/2 && length <= radius {
			return p
		}
	}
}
