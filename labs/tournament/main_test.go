package main

import (
	"math"
	"testing"
)

func TestEveryGeneratedConfigIsValid(t *testing.T) {
	for number := 1; number <= 50; number++ {
		if err := generate(number).Check(); err != nil {
			t.Errorf("config %d: %v", number, err)
		}
	}
}

func TestTheClearestLeadGetsTheStrictestLevel(t *testing.T) {
	near, far := &lead{mean: 0, standardError: 0.01}, &lead{mean: 0.5, standardError: 0.01}
	bound([]*lead{near, far})
	if math.Abs(near.lowerBound+0.0196) > 1e-4 || math.Abs(far.lowerBound-(0.5-0.02241)) > 1e-4 {
		t.Errorf("the bounds are %v and %v", near.lowerBound, far.lowerBound)
	}
}
