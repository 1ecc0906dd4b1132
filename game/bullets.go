package game

// bullets holds the shots that have been sent and not yet exploded, in order
// of explosion. Those of one tick keep the order of sending, which with one
// latency for all is the order of launch. A lost shot is here until the tick of its loss.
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
