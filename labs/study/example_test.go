package study_test

import (
	"context"
	"fmt"
	"log"

	"saucerhunt/labs/study"
)

func Example() {
	design, err := study.Load(context.Background(), "range-study", "game.duration_s=10")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(design)
	// Output:
	// "Aiming over a network", of 10 trials and about 7 minutes a person
}
