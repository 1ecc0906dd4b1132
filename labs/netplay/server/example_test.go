package server_test

import (
	"context"
	"fmt"
	"log"

	"saucerhunt/configs"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/server"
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
	games := server.New(server.Options{Menu: menu})
	offered, err := netplay.FetchMenu(context.Background(), games.Dial)
	games.Close()
	fmt.Println(offered.Games[0].Name(), err)
	// Output:
	// Target range <nil>
}
