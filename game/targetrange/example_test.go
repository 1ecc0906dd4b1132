package targetrange_test

import (
	"fmt"
	"log"

	"saucerhunt/game"
	"saucerhunt/game/targetrange"
)

func Example() {
	rules, err := targetrange.NewRules(targetrange.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	world := targetrange.NewWorld(rules, game.ID{Seed: 1})
	click := world.Target().At.Plus(targetrange.Point{X: targetrange.Pixels(10)})
	fmt.Println(world.Shoot(click, targetrange.Sight{Tick: world.Tick()}).Points.Float(), "points, halfway to the edge")
	// Output:
	// 55 points, halfway to the edge
}
