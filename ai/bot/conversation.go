package bot

import "saucerhunt/game"

// A conversation is the dialogue of a player or a policy of Saucer Hunt. It is a game.Starter and Follower.
type conversation struct {
	dialogue
	rules    *game.Rules
	start    startMessage
	progress *game.Progress
	// told counts the ended shots that the program has heard of.
	told int
}

func (c *conversation) Start(id game.ID) {
	c.told, c.start.Game, c.start.Seed = 0, id.Number, seedOf(id)
	c.begin(id, &c.start)
}

func (c *conversation) Follow(progress *game.Progress) { c.progress = progress }

func (c *conversation) End(progress *game.Progress) {
	c.progress = progress
	c.finish(c.rules.Ticks(), &endMessage{"end", progress.Points.Float(), c.newOutcomes()})
}
