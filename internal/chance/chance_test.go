package chance

import (
	"math"
	"testing"
)

func TestStreamIsSplitMix64(t *testing.T) {
	// The generator's published first outputs for the seed 1234567.
	for i, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423} {
		if got := Stream(1234567).at(uint64(i)); got != want {
			t.Errorf("draw %d = %d, want %d", i, got, want)
		}
	}
}

func TestADrawReachesBothEndsAndNoFurther(t *testing.T) {
	if low, high := Fraction(0).In(Range(5, 15)), Fraction(math.MaxUint32).In(Range(5, 15)); low != 5 || high != 15 {
		t.Errorf("range is %d to %d, want 5 to 15", low, high)
	}
}

func TestNearbyGamesShareNoStream(t *testing.T) {
	seen := map[Stream]bool{}
	for seed := range uint64(30) {
		for game := range 30 {
			for saucer := range 30 {
				seen[OfGame(seed, game).OfSaucer(saucer, Flight)] = true
				seen[OfGame(seed, game).OfSaucer(saucer, FiringOrder)] = true
			}
		}
	}
	if want := 2 * 30 * 30 * 30; len(seen) != want {
		t.Errorf("%d distinct streams, want %d", len(seen), want)
	}
}
