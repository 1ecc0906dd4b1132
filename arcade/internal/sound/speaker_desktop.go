//go:build !js

package sound

import (
	"encoding/binary"
	"math"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"saucerhunt/arcade/internal/scene"
)

const (
	bytesPerFrame = 2 * 4 // stereo float32
	maxVoices     = 16
	maxSoundDelay = 250 * time.Millisecond
)

// A Speaker mixes the sounds that it is asked to play into an endless stream.
type Speaker struct {
	made library[[]float32]

	mutex  sync.Mutex
	voices []voice
	volume float64
}

// A voice is the unplayed part of a sound. It is dropped if the device has not read it by the time stale.
type voice struct {
	samples []float32
	stale   time.Time
}

// NewSpeaker returns a speaker that is silent until Start is called.
func NewSpeaker() *Speaker { return &Speaker{made: library[[]float32]{}} }

// Play starts the cues, and sets the volume of everything from 0 to 1. Call it from one goroutine.
func (s *Speaker) Play(cues []scene.Cue, volume float64) {
	sounds := s.made.sounds(cues, func(samples []float32) []float32 { return samples })
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, samples := range sounds {
		s.voices = append(s.voices, voice{samples, time.Now().Add(maxSoundDelay)})
	}
	s.voices = s.voices[max(0, len(s.voices)-maxVoices):]
	s.volume = volume
}

// Read fills the buffer with stereo float32 samples.
func (s *Speaker) Read(buffer []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	now, frames := time.Now(), len(buffer)/bytesPerFrame
	s.voices = slices.DeleteFunc(s.voices, func(v voice) bool { return len(v.samples) == 0 || now.After(v.stale) })
	for i := range frames {
		var sum float32
		for _, v := range s.voices {
			if i < len(v.samples) {
				sum += v.samples[i]
			}
		}
		// Tanh keeps a crowd of sounds from clipping.
		bits := math.Float32bits(float32(math.Tanh(float64(sum)) * gain(s.volume)))
		binary.LittleEndian.PutUint32(buffer[i*bytesPerFrame:], bits)
		binary.LittleEndian.PutUint32(buffer[i*bytesPerFrame+4:], bits)
	}
	for i, v := range s.voices {
		s.voices[i] = voice{v.samples[min(frames, len(v.samples)):], now.Add(maxSoundDelay)}
	}
	return frames * bytesPerFrame, nil
}

// Start opens the device, if there is one, and keeps it until done is closed.
func (s *Speaker) Start(done <-chan struct{}) {
	go func() {
		defer func() { _ = recover() }() // the game goes on in silence
		_ = s.runDevice(done)            // likewise
	}()
}

// runDevice opens the device through oto, because Ebiten's audio ends the game when there is no device.
func (s *Speaker) runDevice(done <-chan struct{}) error {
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
	player := device.NewPlayer(s)
	player.SetBufferSize(int(2*buffered*sampleRate/time.Second) * bytesPerFrame)
	player.Play()
	<-done
	runtime.KeepAlive(player) // a player stops once it is unreachable
	return nil
}
