package configs_test

import (
	"fmt"
	"log"

	"saucerhunt/configs"
	"saucerhunt/headless/hunt"
)

func Example() {
	config, err := configs.Load(hunt.DefaultConfig(), "paper", "weapon.heavy.damage=32")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(config.Weapons[1].Damage)
	_, err = configs.Load(hunt.DefaultConfig(), "paper", "network.latency=50")
	fmt.Println(err)
	// Output:
	// 32
	// paper with --set: network.latency: unknown key; did you mean network.latency_ms?
}
