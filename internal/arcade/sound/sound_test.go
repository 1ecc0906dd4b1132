package sound

import (
	"encoding/binary"
	"io"
	"math"
	"sync"
	"testing"

	"saucerhunt/internal/arcade/scene"
)

// peak returns the loudest sample of the mixer's next second.
func peak(t *testing.T, mixer *Mixer) float64 {
	buffer := make([]byte, sampleRate*bytesPerFrame)
	if _, err := io.ReadFull(mixer, buffer); err != nil {
		t.Error(err)
	}
	loudest := 0.0
	for i := 0; i < len(buffer); i += 4 {
		loudest = max(loudest, math.Abs(float64(math.Float32frombits(binary.LittleEndian.Uint32(buffer[i:])))))
	}
	return loudest
}

func TestEverySoundIsHeardAndEndsWithoutAClick(t *testing.T) {
	for sound := range scene.Sounds {
		cue, mixer := scene.Cue{Sound: sound, Level: 63}, NewMixer()
		mixer.Play([]scene.Cue{cue}, 1)
		if first, second := peak(t, mixer), peak(t, mixer); first < 0.05 || first > 0.9 || second != 0 {
			t.Errorf("sound %d peaks at %v and then at %v", sound, first, second)
		}
		if samples := synthesize(cue); samples[0] != 0 || math.Abs(float64(samples[len(samples)-1])) > 1e-4 {
			t.Errorf("sound %d starts at %v and ends at %v", sound, samples[0], samples[len(samples)-1])
		}
	}
}

func TestVolumeBoundsAnyCrowdOfSounds(t *testing.T) {
	for _, volume := range []float64{0, 0.5} {
		mixer := NewMixer()
		var device sync.WaitGroup
		device.Go(func() { peak(t, mixer) })
		mixer.Play(nil, volume)
		device.Wait()
		for level := range 40 {
			mixer.Play([]scene.Cue{{Sound: scene.HitSound, Level: level}}, volume)
		}
		if got := peak(t, mixer); got > volume*volume || got < volume*volume/2 {
			t.Errorf("at volume %v the peak is %v", volume, got)
		}
	}
}
