package sound

import (
	"math"

	"saucerhunt/arcade/internal/scene"
)

// beatOf returns the notes of one beat of Invasion's music: a drum, a bass and an arpeggio, over four chords in A minor.
func beatOf(level int) []note {
	const beatsPerChord, sixteenths, lowA = scene.MusicBeats / 4, 4, 55
	beat, tense := level%scene.MusicBeats, level >= scene.MusicBeats
	// These are in semitones above A. A boss brings darker chords.
	chords := [4][4]float64{{0, 3, 7, 12}, {-4, 0, 3, 8}, {3, 7, 10, 15}, {-2, 2, 5, 10}}
	if tense {
		chords = [4][4]float64{{0, 3, 7, 12}, {1, 5, 8, 13}, {0, 3, 6, 12}, {-1, 2, 7, 11}}
	}
	chord, step := chords[beat/beatsPerChord], scene.MusicBeat.Seconds()/sixteenths
	pitch := func(semitones float64) float64 { return lowA * math.Exp2(semitones/12) }

	bass := pitch(chord[0] + 12)
	notes := []note{
		{sine, 0, 0.14, 140, 45, 0.22},
		{noise(), 2 * step, 0.04, 9000, 9000, 0.04},
		{softSquare, 0, 1.8 * step, bass, bass, 0.06},
		{softSquare, 2 * step, 1.8 * step, bass, bass, 0.07},
	}
	if beat%2 == 1 {
		notes = append(notes, note{noise(), 0, 0.1, 4000, 2500, 0.08})
	}
	pattern := [4][sixteenths]int{{0, 1, 2, 1}, {3, 2, 1, 2}, {0, 2, 3, 2}, {1, 3, 2, 0}}[beat%4]
	for i, tone := range pattern {
		hz := pitch(chord[tone] + 36)
		notes = append(notes, note{sine, float64(i) * step, 1.6 * step, hz, hz, 0.05})
	}
	return notes
}
