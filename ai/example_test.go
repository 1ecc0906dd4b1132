package ai_test

import (
	"context"
	"fmt"
	"log"

	"saucerhunt/ai"
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/uplink"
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
	newPlayer, err := ai.New(ai.DefaultConfig(), rules)
	if err != nil {
		log.Fatal(err)
	}
	id := game.ID{Seed: 1, Number: 1}
	world := game.NewWorld(rules, uplink.FIFO(), id)
	if err := ai.Play(context.Background(), world, newPlayer(), id); err != nil {
		log.Fatal(err)
	}
	fmt.Println(world.Record().Points.Float(), "points")
	// Output:
	// 107 points
}
