package sim_test

import (
	"fmt"
	"log"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/sim"
)

func Example() {
	config, err := configs.Load(netplay.DefaultRangeConfig(), "range", "netplay.compensation=timewarp")
	if err != nil {
		log.Fatal(err)
	}
	g, err := netplay.NewRange(config)
	if err != nil {
		log.Fatal(err)
	}
	menu := netplay.NewMenu(g)
	played, err := sim.Play(menu, menu.Default(0), game.ID{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(played.Score().Hits, "hits at", played.RoundTrip())
	// Output:
	// 20 hits at 200ms
}
