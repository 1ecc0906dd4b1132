// Package sound synthesizes the game's sounds and plays them, if there is a device.
// A sound that cannot be played at once is dropped, and no audio failure stops the game.
package sound

import (
	"slices"

	"saucerhunt/arcade/internal/scene"
)

// A library caches each synthesized sound, in the form that the speaker needs.
type library[Sound any] map[scene.Cue]Sound

// sounds returns a sound for each distinct cue.
func (l library[Sound]) sounds(cues []scene.Cue, convert func(samples []float32) Sound) []Sound {
	var sounds []Sound
	for i, cue := range cues {
		if _, made := l[cue]; !made {
			l[cue] = convert(synthesize(cue))
		}
		if !slices.Contains(cues[:i], cue) {
			sounds = append(sounds, l[cue])
		}
	}
	return sounds
}

// gain converts a volume from 0 to 1 to an amplitude. Squaring makes the steps sound even.
func gain(volume float64) float64 { return volume * volume }
