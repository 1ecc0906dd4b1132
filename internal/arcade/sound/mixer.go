// Package sound synthesizes the game's sounds and plays them, if there is a device.
package sound

import (
	"encoding/binary"
	"math"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"saucerhunt/internal/arcade/scene"
)

const (
	bytesPerFrame = 2 * 4 // stereo float32
	mostVoices    = 16
)

// A Mixer is an endless stream of the sounds that it is asked to play.
type Mixer struct {
	made map[scene.Cue][]float32

	mutex  sync.Mutex
	voices [][]float32 // what is left of each sound
	volume float64
}

// NewMixer returns a silent mixer.
func NewMixer() *Mixer { return &Mixer{made: map[scene.Cue][]float32{}} }

// Play starts the cues, and sets the volume of everything from 0 to 1. Call it from one goroutine.
func (m *Mixer) Play(cues []scene.Cue, volume float64) {
	var fresh [][]float32
	for i, cue := range cues {
		if volume == 0 || slices.Contains(cues[:i], cue) {
			continue
		}
		if m.made[cue] == nil {
			m.made[cue] = synthesize(cue)
		}
		fresh = append(fresh, m.made[cue])
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.voices, m.volume = append(m.voices, fresh...), volume
	m.voices = m.voices[max(0, len(m.voices)-mostVoices):]
}

// Read fills the buffer with stereo float32 samples.
func (m *Mixer) Read(buffer []byte) (int, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	frames := len(buffer) / bytesPerFrame
	for i := range frames {
		var sum float32
		for _, voice := range m.voices {
			if i < len(voice) {
				sum += voice[i]
			}
		}
		// The ear hears the square as even steps, and tanh keeps a crowd of sounds from clipping.
		bits := math.Float32bits(float32(math.Tanh(float64(sum)) * m.volume * m.volume))
		binary.LittleEndian.PutUint32(buffer[i*bytesPerFrame:], bits)
		binary.LittleEndian.PutUint32(buffer[i*bytesPerFrame+4:], bits)
	}
	for i, voice := range m.voices {
		m.voices[i] = voice[min(frames, len(voice)):]
	}
	m.voices = slices.DeleteFunc(m.voices, func(voice []float32) bool { return len(voice) == 0 })
	return frames * bytesPerFrame, nil
}

// Sound sends the mixer to the sound device until done is closed. If there is no
// device it returns the reason, and the mixer goes on working unheard. It drives
// the device itself because Ebiten's audio ends the game when there is none.
func (m *Mixer) Sound(done <-chan struct{}) error {
	const buffered = 25 * time.Millisecond
	hushALSA()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: buffered, ApplicationName: "Saucer Hunt",
	})
	if err != nil {
		return err
	}
	<-ready
	if err := device.Err(); err != nil {
		return err
	}
	player := device.NewPlayer(m)
	player.SetBufferSize(int(2*buffered*sampleRate/time.Second) * bytesPerFrame)
	player.Play()
	<-done
	runtime.KeepAlive(player) // a player stops once it is unreachable
	return nil
}
