package main

import (
	"strings"
	"testing"

	"saucerhunt/results"
)

func TestEveryGeneratedConfigIsValid(t *testing.T) {
	for number := 1; number <= 200; number++ {
		if err := generate(1, number).Check(); err != nil {
			t.Errorf("config %d: %v", number, err)
		}
	}
}

func TestTheSummaryCountsWhereLookaheadFallsShort(t *testing.T) {
	got := summaryOf([]round{{leads: []results.Estimate{{Mean: -1.5}, {Mean: 3}}}, {leads: []results.Estimate{{Mean: 40}, {Mean: -2.5}}}, {leads: []results.Estimate{{Mean: 9}, {Mean: 4}}}})
	for _, want := range []string{"from -1.5% to +40.0%, with a median of +9.0%, and is more than 1% below on 1 of 3", "from -2.5% to +4.0%, with a median of -1.5%, and is more than 2% below on 1 of 3"} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
