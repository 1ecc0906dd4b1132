package headless_test

import (
	"context"
	"fmt"
	"log"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
)

func Example() {
	config, err := configs.Load(hunt.DefaultConfig(), "salvo", "saucer.dies_on_hit=false")
	if err != nil {
		log.Fatal(err)
	}
	comparison, err := headless.Compare(context.Background(), config, []game.PolicyName{game.FIFO, game.Priority}, headless.Options{Games: 200, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	gain := comparison.Differences[0].Points
	fmt.Printf("priority gains %.0f ± %.0f points\n", gain.Mean, gain.CI95)
	// Output:
	// priority gains 65 ± 4 points
}
