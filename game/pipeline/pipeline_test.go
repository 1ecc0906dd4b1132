package pipeline

import (
	"slices"
	"testing"
	"time"
)

func TestEachMistakeAddsItsFramesInEveryCombination(t *testing.T) {
	for switches := range 1 << 5 {
		on := func(bit int) bool { return switches>>bit&1 == 1 }
		config, want := Config{60, on(0), on(1), on(2), on(3), on(4)}, 3
		for bit, frames := range []int{1, 1, 1, 2, 1} {
			if on(bit) {
				want += frames
			}
		}
		if got := config.Follow().Frames; got != want {
			t.Errorf("%+v: %d frames, want %d", config, got, want)
		}
	}
}

func TestTheBestPathIsTheArticles(t *testing.T) {
	var frames []int
	for _, step := range DefaultConfig().Follow().Steps {
		frames = append(frames, step.Frame)
	}
	// Pressed in 1; input, logic and rendering in 2; the GPU in 3; shown as 4 starts.
	if want := []int{1, 2, 2, 2, 2, 2, 3, 4}; !slices.Equal(frames, want) {
		t.Errorf("steps fall in frames %v, want %v", frames, want)
	}
}

func TestDelayIsTheLagBeyond50ms(t *testing.T) {
	for config, want := range map[Config]time.Duration{
		{FPS: 60}: 0, {FPS: 144}: 0, {FPS: 30}: 50 * time.Millisecond, {FPS: 60, TripleBuffering: true}: 16667 * time.Microsecond,
	} {
		if got := config.Delay(); got != want {
			t.Errorf("%+v: %v, want %v", config, got, want)
		}
	}
}
