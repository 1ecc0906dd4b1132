package sound

import (
	"encoding/binary"
	"math"
	"syscall/js"

	"saucerhunt/arcade/internal/scene"
)

// A Speaker hands each sound to Web Audio whole, which works on any page and goes on while the game is busy.
type Speaker struct {
	made    library[js.Value]
	context js.Value // undefined if there is no sound
	// Sounds go into the limiter, and from there through the volume.
	limiter, volume js.Value
}

// headroom is how many loud sounds at once the limiter's curve covers.
const headroom = 4

// NewSpeaker returns a speaker that is silent until Start is called.
func NewSpeaker() *Speaker { return &Speaker{made: library[js.Value]{}} }

// silenceOnFault ends all sound after a panic. Defer it.
func (s *Speaker) silenceOnFault() {
	if recover() != nil {
		s.context = js.Undefined()
	}
}

// Start opens the device.
func (s *Speaker) Start(<-chan struct{}) {
	defer s.silenceOnFault()
	s.context = js.Global().Get("AudioContext").New()
	// A browser lets sound start only after a user gesture.
	resume := js.FuncOf(func(js.Value, []js.Value) any {
		defer s.silenceOnFault()
		s.context.Call("resume")
		return nil
	})
	for _, kind := range []string{"keydown", "mousedown", "touchend"} {
		js.Global().Call("addEventListener", kind, resume, true)
	}
}

// Play starts the cues, and sets the volume of everything from 0 to 1.
func (s *Speaker) Play(cues []scene.Cue, volume float64) {
	defer s.silenceOnFault()
	if s.context.IsUndefined() {
		return
	}
	if s.context.Get("state").String() != "running" {
		s.disconnect()
		return
	}
	if len(cues) == 0 {
		return
	}
	if s.volume.IsUndefined() {
		s.connect()
	}
	s.volume.Get("gain").Set("value", gain(volume))
	for _, buffer := range s.made.sounds(cues, s.bufferOf) {
		source := s.context.Call("createBufferSource")
		source.Set("buffer", buffer)
		source.Call("connect", s.limiter)
		source.Call("start")
	}
}

func (s *Speaker) connect() {
	curve := make([]float32, 1025)
	for i := range curve {
		curve[i] = float32(math.Tanh(headroom * (2*float64(i)/float64(len(curve)-1) - 1)))
	}
	s.limiter, s.volume = s.context.Call("createWaveShaper"), s.context.Call("createGain")
	s.limiter.Set("curve", arrayOf(curve))
	s.limiter.Call("connect", s.volume).Call("connect", s.context.Get("destination"))
}

// disconnect drops the ends of the sounds that were playing, or they would be heard when the device resumes.
func (s *Speaker) disconnect() {
	if !s.volume.IsUndefined() {
		s.volume.Call("disconnect")
		s.volume = js.Undefined()
	}
}

func (s *Speaker) bufferOf(samples []float32) js.Value {
	for i := range samples {
		samples[i] /= headroom
	}
	buffer := s.context.Call("createBuffer", 1, len(samples), sampleRate)
	buffer.Call("copyToChannel", arrayOf(samples), 0)
	return buffer
}

func arrayOf(samples []float32) js.Value {
	data, _ := binary.Append(nil, binary.LittleEndian, samples) // it fails only for other types
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	return js.Global().Get("Float32Array").New(bytes.Get("buffer"))
}
