package game

import "slices"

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
}

func (b *bullets) reset() { b.list, b.head, b.next = b.list[:0], 0, never }

func (b *bullets) push(shot shotIndex, explodes Tick) {
	i := len(b.list)
	b.list = append(b.list, bullet{})
	for ; i > b.head && b.list[i-1].explodes > explodes; i-- {
		b.list[i] = b.list[i-1]
	}
	b.list[i] = bullet{shot, explodes}
	b.next = min(b.next, explodes)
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

// overtake moves a shot that has just been pushed ahead of those of its tick that arrive later.
func (b *bullets) overtake(shot shotIndex, arrivesLater func(shotIndex) bool) {
	for i := b.find(shot); i > b.head && b.list[i-1].explodes == b.list[i].explodes && arrivesLater(b.list[i-1].shot); i-- {
		b.list[i-1], b.list[i] = b.list[i], b.list[i-1]
	}
}

// remove must be followed by a push of the same shot that explodes no later.
func (b *bullets) remove(shot shotIndex) {
	i := b.find(shot)
	b.list = slices.Delete(b.list, i, i+1)
}

func (b *bullets) find(shot shotIndex) int {
	i := len(b.list) - 1
	for b.list[i].shot != shot {
		i--
	}
	return i
}
