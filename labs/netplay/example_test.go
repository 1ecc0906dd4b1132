package netplay_test

import (
	"fmt"
	"log"
	"time"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/labs/netplay"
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
	chosen, err := menu.Resolve(netplay.Choice{Compensation: game.Prediction, Latency: 400 * time.Millisecond})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(chosen.Name(), chosen.Netplay.Compensation, chosen.Latency())
	// Output:
	// Target range prediction 400ms
}
