package campaign

import (
	"slices"

	"saucerhunt/game"
	"saucerhunt/internal/lists"
)

// An Upgrade is a piece of netcode that a person can bring to a stage.
type Upgrade struct {
	// Name is stored with a player's progress.
	Name, Label, Help string
	// orders means that it is a policy, of which there can be only one.
	orders bool
	Slots  int
	apply  func(*Config)
}

// Upgrades returns them all.
func Upgrades() []Upgrade {
	policy := func(name game.PolicyName) func(*Config) { return func(c *Config) { c.Network.Policy = name } }
	return []Upgrade{
		{"priority", "Priority", "The kind of command that has most to lose by waiting jumps the queue.", true, 1, policy(game.Priority)},
		{"drop", "Drop stale", "A command that is too late to do any good is thrown away, and you reload at once.", false, 1, func(c *Config) { c.Invasion.DropStale = true }},
		{"lookahead", "Lookahead", "Each command is judged by its own worth and deadline. Hopeless ones are dropped.", true, 2, policy(game.Lookahead)},
		{"packets", "Larger packets", "Three commands share a packet. That gains most against a gap.", false, 1, func(c *Config) { c.Network.CommandsPerPacket = 3 }},
		{"repeats", "Repeats", "Each command goes again in the next packet. That beats loss, and costs bytes.", false, 1, func(c *Config) { c.Network.Repeats = 1 }},
	}
}

// Caution returns why the upgrade would do harm on a config's stage, or "".
func (u Upgrade) Caution(c Config) string {
	upgraded := c.With(u.Name).Link()
	if upgraded.Repeats > c.Network.Repeats && upgraded.BitrateKbps > 0 {
		return "Careful: this line is slow, and sending everything twice can jam it."
	}
	return ""
}

func named(names []string) []Upgrade {
	return lists.Where(Upgrades(), func(u Upgrade) bool { return slices.Contains(names, u.Name) })
}

// SlotsOf returns how many the upgrades of those names take.
func SlotsOf(names []string) (slots int) {
	for _, upgrade := range named(names) {
		slots += upgrade.Slots
	}
	return slots
}

// Fits reports whether the upgrades of those names can be brought together in so many slots.
func Fits(names []string, slots int) bool {
	return SlotsOf(names) <= slots && len(lists.Where(named(names), func(u Upgrade) bool { return u.orders })) <= 1
}

// With returns the config with the upgrades of those names.
func (c Config) With(names ...string) Config {
	for _, upgrade := range named(names) {
		upgrade.apply(&c)
	}
	return c
}
