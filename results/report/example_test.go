package report_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/results/report"
)

func Example() {
	config, err := configs.Load(hunt.DefaultConfig(), "paper")
	if err != nil {
		log.Fatal(err)
	}
	run, err := headless.Run(context.Background(), config, headless.Options{Games: 100, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	var page strings.Builder
	if err := report.OfRun(run).Write(&page, report.Markdown); err != nil {
		log.Fatal(err)
	}
	heading, _, _ := strings.Cut(page.String(), "\n")
	fmt.Println(heading)
	// Output:
	// 100 games under fifo, seed 1: latency 66 ms, gap 99 ms. ± is a 95% interval.
}
