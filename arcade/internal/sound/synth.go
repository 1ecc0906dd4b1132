package sound

import (
	"math"
	"math/rand/v2"

	"saucerhunt/arcade/internal/scene"
)

const sampleRate = 44100

// A wave gives a sample from −1 to 1 at a phase counted in cycles.
type wave func(phase float64) float64

func sine(phase float64) float64 { return math.Sin(2 * math.Pi * phase) }

// softSquare is a square wave with its corners rounded off.
func softSquare(phase float64) float64 { return math.Tanh(3 * sine(phase)) }

// noise returns noise whose brightness follows its pitch.
func noise() wave {
	random := rand.New(rand.NewPCG(1, 2))
	var cycle, from, to float64
	return func(phase float64) float64 {
		for ; cycle < phase; cycle++ {
			from, to = to, 2*random.Float64()-1
		}
		return to + (from-to)*(cycle-phase)
	}
}

// A note glides from one pitch to another while it dies away.
type note struct {
	wave            wave
	startS, lengthS float64
	fromHz, toHz    float64
	loudness        float64 // from 0 to 1
}

func notesOf(cue scene.Cue) []note {
	// Levels climb a pentatonic scale, so that any of them sound well together.
	up := math.Exp2([]float64{0, 2, 4, 7, 9, 12, 14, 16}[cue.Level%8] / 12)
	tune := func(step, length float64, pitches ...float64) (notes []note) {
		for i, hz := range pitches {
			notes = append(notes, note{softSquare, float64(i) * step, length, hz, hz, 0.16})
		}
		return notes
	}
	switch cue.Sound {
	case scene.MoveSound:
		return []note{{sine, 0, 0.04, 660, 660, 0.15}}
	case scene.SelectSound:
		return tune(0.04, 0.07, 660, 990)
	case scene.CountSound:
		return tune(0, 0.15, 440)
	case scene.GoSound:
		return tune(0, 0.4, 880)
	case scene.PressSound:
		return []note{{sine, 0, 0.035, 1320 * up, 990 * up, 0.2}}
	case scene.MisfireSound:
		return []note{{softSquare, 0, 0.05, 110, 90, 0.15}}
	case scene.LaunchSound:
		return []note{{softSquare, 0, 0.16, 660 * up, 165 * up, 0.16}}
	case scene.OvertakeSound:
		return []note{{sine, 0, 0.12, 700, 1900, 0.14}}
	case scene.HitSound:
		return []note{{noise(), 0, 0.5, 5000, 300, 0.5}, {sine, 0, 0.3, 130, 40, 0.4}, {softSquare, 0.05, 0.25, 523 * up, 523 * up, 0.12}}
	case scene.CentreSound:
		return []note{{sine, 0.1, 0.4, 1568, 1568, 0.18}, {sine, 0.17, 0.45, 2093, 2093, 0.18}}
	case scene.MissSound:
		return []note{{noise(), 0, 0.2, 900, 200, 0.25}, {softSquare, 0.03, 0.25, 196, 123, 0.12}}
	case scene.WaveSound:
		return tune(0.08, 0.16, 392, 523, 659, 784)
	case scene.BombSound:
		return []note{{sine, 0, 0.45, 1500, 700, 0.07}}
	case scene.ShieldSound:
		return []note{{sine, 0, 0.2, 220, 660, 0.25}, {softSquare, 0, 0.2, 110, 330, 0.08}}
	case scene.BlockSound:
		return []note{{noise(), 0, 0.15, 6000, 2000, 0.25}, {sine, 0, 0.35, 1047 * up, 1047 * up, 0.22}, {sine, 0.08, 0.35, 1568 * up, 1568 * up, 0.16}}
	case scene.CitySound:
		return []note{{noise(), 0, 0.9, 1500, 60, 0.55}, {sine, 0, 0.7, 90, 28, 0.4}}
	case scene.DeflectSound:
		return []note{{sine, 0, 0.08, 2600, 2200, 0.16}}
	case scene.MusicSound:
		return beatOf(cue.Level)
	default:
		return tune(0.14, 0.45, 784, 659, 523, 1047)
	}
}

// synthesize returns a cue's samples.
func synthesize(cue scene.Cue) []float32 {
	const attackS = 0.003
	var samples []float32
	for _, n := range notesOf(cue) {
		start, length := int(n.startS*sampleRate), int(n.lengthS*sampleRate)
		samples = append(samples, make([]float32, max(0, start+length-len(samples)))...)
		phase := 0.0
		for i := range length {
			done := float64(i) / float64(length)
			phase += n.fromHz * math.Pow(n.toHz/n.fromHz, done) / sampleRate
			envelope := min(1, float64(i)/(attackS*sampleRate)) * (1 - done) * (1 - done)
			samples[start+i] += float32(n.loudness * envelope * n.wave(phase))
		}
	}
	return samples
}
