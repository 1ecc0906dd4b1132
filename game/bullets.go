package game

import (
	"slices"
	"time"
)

// bullets holds the shots that have been sent and not yet exploded, in order
// of explosion, and within a tick of arrival and then of sending. A lost shot is
// here until the tick of its loss.
type bullets struct {
	list []bullet
	head int
	next Tick // when the first explodes, or never
}

type bullet struct {
	shot     shotIndex
	explodes Tick
	arrival  time.Duration
}

func (b *bullets) reset() { b.list, b.head, b.next = b.list[:0], 0, never }

// push adds a shot that arrives no sooner than any before it, and returns its place.
func (b *bullets) push(shot shotIndex, explodes Tick) int {
	i := len(b.list)
	b.list = append(b.list, bullet{})
	for ; i > b.head && b.list[i-1].explodes > explodes; i-- {
		b.list[i] = b.list[i-1]
	}
	b.list[i] = bullet{shot: shot, explodes: explodes}
	b.next = min(b.next, explodes)
	return i
}

// insert adds a shot that may overtake others that were inserted.
func (b *bullets) insert(shot shotIndex, explodes Tick, arrival time.Duration) {
	i := b.push(shot, explodes)
	for ; i > b.head && b.list[i-1].explodes == explodes && b.list[i-1].arrival > arrival; i-- {
		b.list[i] = b.list[i-1]
	}
	b.list[i] = bullet{shot, explodes, arrival}
}

func (b *bullets) pop() shotIndex {
	shot := b.list[b.head].shot
	b.head++
	b.next = never
	if b.head < len(b.list) {
		b.next = b.list[b.head].explodes
	}
	return shot
}

// remove must be followed by an insert of the same shot that explodes no later.
func (b *bullets) remove(shot shotIndex) {
	i := len(b.list) - 1
	for b.list[i].shot != shot {
		i--
	}
	b.list = slices.Delete(b.list, i, i+1)
}
