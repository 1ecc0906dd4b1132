package ai

import (
	"math/bits"
	"slices"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

// An Order says how the commands of one tick join the queue.
type Order string

// Random is seeded, and keeps FIFO from gaining by the order of a config file.
const (
	Random   Order = "random"
	Listed   Order = "listed"
	Reversed Order = "reversed"
)

// Choices lists the valid orders.
func (Order) Choices() []string { return []string{string(Random), string(Listed), string(Reversed)} }

// Arrange returns weapons that are fired together at one saucer, in this order.
// It builds the list in buffer's memory if there is room.
func (o Order) Arrange(buffer []weapons.ID, set weapons.Set, id game.ID, saucer int) []weapons.ID {
	return o.arrange(buffer, set, chance.OfGame(id.Seed, id.Number), saucer)
}

// Rearrange is Arrange for a player who lists the weapons, each once, in an order of its own. It uses the list's memory.
func (o Order) Rearrange(list []weapons.ID, id game.ID, saucer int) []weapons.ID {
	switch o {
	case Listed:
	case Reversed:
		slices.Reverse(list)
	case Random:
		var set weapons.Set
		for _, weapon := range list {
			set |= weapons.Only(weapon)
		}
		return o.Arrange(list, set, id, saucer)
	}
	return list
}

func (o Order) arrange(buffer []weapons.ID, set weapons.Set, game chance.Stream, saucer int) []weapons.ID {
	presses := buffer[:0]
	for ; set != 0; set &= set - 1 {
		presses = append(presses, weapons.ID(bits.TrailingZeros64(uint64(set))))
	}
	if len(presses) < 2 {
		return presses
	}
	switch o {
	case Listed:
	case Reversed:
		slices.Reverse(presses)
	case Random:
		// A weapon fires once at a saucer, so its ID picks a draw that no other volley uses.
		stream := game.OfSaucer(saucer, chance.FiringOrder)
		for i := 1; i < len(presses); i++ {
			draw, _ := stream.Pair(uint64(presses[i]))
			j := draw.In(chance.Range(0, int64(i)))
			presses[i], presses[j] = presses[j], presses[i]
		}
	}
	return presses
}
