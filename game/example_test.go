package game_test

import (
	"fmt"
	"log"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

func Example() {
	config, err := configs.Load(hunt.DefaultConfig(), "salvo")
	if err != nil {
		log.Fatal(err)
	}
	rules, err := game.NewRules(config.Config)
	if err != nil {
		log.Fatal(err)
	}
	world := game.NewWorld(rules, uplink.FIFO(), game.ID{Seed: 1, Number: 1})
	for ; !world.Over(); world.Step() {
		if saucer, present := world.View().Saucer(); present && saucer.ShortOfShip < weapons.Cells(8) {
			world.Fire(0)
		}
	}
	fmt.Println(world.Record().Points.Float(), "points")
	// Output:
	// 29 points
}
