// Package ai holds the computer's players, and the loop in which one plays a game.
package ai

import (
	"context"
	"fmt"

	"saucerhunt/game"
	"saucerhunt/weapons"
)

// A Player decides when to fire. It plays one game at a time. It may also be a
// game.Follower, a game.Failer, and an io.Closer, which whoever made it closes after its last game.
type Player interface {
	// Start begins a game. For results to be repeatable, a player forgets
	// earlier games here and takes any randomness from the ID.
	Start(game.ID)
	// Act returns the weapons to fire on this tick, in the order in which they
	// join the queue. The player may reuse the slice on its next call. A weapon
	// that is not ready does nothing, and one that the game lacks is an error.
	Act(game.View) []weapons.ID
}

// A Sleeper is a Player that can say when it will next act, which lets a game
// skip ahead. It may be woken early.
type Sleeper interface {
	Player
	// Alarm is called after each Act, with the weapons just fired no longer ready.
	// The player promises that it would not
	// fire before the alarm rings or the next saucer appears.
	Alarm(game.View) game.Alarm
}

// Play restarts the world and has the player play game id to its end. A Sleeper skips
// ahead, and any other player acts on every tick. The error is the context's, or that of
// a player or policy that has failed, or says that the player fired a weapon that the game lacks.
func Play(ctx context.Context, world *game.World, player Player, id game.ID) error {
	const turnsPerCheck = 256
	world.Restart(id)
	player.Start(id)
	sleeper, skips := player.(Sleeper)
	failer, _ := player.(game.Failer)
	follower, follows := player.(game.Follower)
	var view game.View
	for turn := 0; !world.Over(); turn++ {
		if turn%turnsPerCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if follows {
			follower.Follow(world.Progress())
		}
		world.Look(&view)
		for _, weapon := range player.Act(view) {
			if !world.Fire(weapon) && int(weapon) >= view.WeaponCount {
				return fmt.Errorf("the player fired weapon %d on tick %d, and the weapons are 0 to %d", weapon, view.Now, view.WeaponCount-1)
			}
		}
		if skips {
			view.Loaded = world.Ready()
			world.Skip(sleeper.Alarm(view))
		} else {
			world.Step()
		}
		if failer != nil && failer.Err() != nil || world.Err() != nil {
			return failure(world, failer, view.Now)
		}
	}
	if follows {
		follower.End(world.Progress())
	}
	world.End()
	return failure(world, failer, world.Tick())
}

// failure returns the error of the player, who last acted on that tick, or of the policy. It is nil if neither has failed.
func failure(world *game.World, player game.Failer, acted game.Tick) error {
	if player != nil && player.Err() != nil {
		return fmt.Errorf("the player failed on tick %d: %w", acted, player.Err())
	}
	if err := world.Err(); err != nil {
		return fmt.Errorf("the policy failed by tick %d: %w", world.Tick(), err)
	}
	return nil
}
