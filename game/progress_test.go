package game_test

import (
	"cmp"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/internal/testkit"
	"saucerhunt/weapons"
)

// A Progress keeps what it has worked out, so it must equal that of a world which is asked for the first time.
func TestProgressDoesNotDependOnHowOftenItIsRead(t *testing.T) {
	testkit.CheckProperty(t, 300, func(t *rapid.T) {
		config := gametest.DrawConfig(t)
		config.Game.DurationS = min(config.Game.DurationS, 5)
		gametest.DrawLink(t, &config)
		rules, policy := testkit.Must(game.NewRules(config)), gametest.DrawPolicy(t, len(config.Weapons)+len(config.Flows))
		id := game.ID{Seed: rapid.Uint64().Draw(t, "seed")}
		often, once := game.NewWorld(rules, policy, id), game.NewWorld(rules, policy, id)
		for tick := range rapid.IntRange(1, int(rules.Ticks())).Draw(t, "ticks") {
			for _, world := range []*game.World{often, once} {
				world.Fire(weapons.ID(tick / 2 % len(config.Weapons)))
				world.Step()
			}
			often.Progress()
		}
		if got, want := plain(often.Progress()), plain(once.Progress()); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func plain(p *game.Progress) []any {
	ended := slices.SortedFunc(slices.Values(p.Ended), func(a, b game.SeenShot) int { return cmp.Or(a.Saucer-b.Saucer, int(a.Weapon)-int(b.Weapon)) })
	return []any{p.Points, p.Streak, p.QueueLength, p.FreeAt, append([]game.SeenShot{}, p.Open...), ended}
}
