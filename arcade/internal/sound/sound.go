// Package sound synthesizes the game's sounds and plays them, if there is a device.
// A sound that cannot be played now is not played at all, and no fault of it stops the game.
package sound

import (
	"slices"

	"saucerhunt/arcade/internal/scene"
)

// A library keeps each sound once it has been made, in the form that a speaker takes.
type library[Sound any] map[scene.Cue]Sound

// sounds returns one for each different cue.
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

// gain returns that of a volume from 0 to 1. The ear hears the square as even steps.
func gain(volume float64) float64 { return volume * volume }
