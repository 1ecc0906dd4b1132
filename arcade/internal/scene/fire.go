package scene

import "saucerhunt/weapons"

// fire presses the weapons that the input asks for.
func (a *App) fire(m *Match, in Input) {
	count := len(m.Weapons)
	for _, key := range in.Keys {
		for i := range count {
			if id := weapons.ID(i); key == a.keyFor(FireAction(id)) || key == padButtonFor(FireAction(id)) {
				m.fire(id)
			}
		}
		if key == a.keyFor(fireAllAction) || key == padButtonFor(fireAllAction) {
			m.fireAll()
		}
	}
	layout := a.Page.Hunt(count, 0)
	for _, tap := range in.Taps {
		for i, card := range layout.Cards {
			if card.Contains(tap) {
				m.fire(weapons.ID(i))
			}
		}
		if layout.Sky().Contains(tap) {
			m.fireAll()
		}
	}
}

func (m *Match) fireAll() {
	ready, saucer := m.State.Ready(), len(m.State.Record().Saucers)-1
	if ready == 0 {
		m.cues = append(m.cues, Cue{Sound: MisfireSound})
	}
	for _, id := range m.Config.Player.SameTickOrder.Arrange(nil, ready, m.ID, saucer) {
		m.fire(id)
	}
}
