//go:build !js

package sound

import (
	"encoding/binary"
	"io"
	"math"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"saucerhunt/arcade/internal/scene"
)

// peak returns the loudest sample of the speaker's next second.
func peak(t *testing.T, speaker *Speaker) float64 {
	buffer := make([]byte, sampleRate*bytesPerFrame)
	if _, err := io.ReadFull(speaker, buffer); err != nil {
		t.Error(err)
	}
	loudest := 0.0
	for i := 0; i < len(buffer); i += 4 {
		loudest = max(loudest, math.Abs(float64(math.Float32frombits(binary.LittleEndian.Uint32(buffer[i:])))))
	}
	return loudest
}

func TestEverySoundIsHeardAndEndsWithoutAClick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for sound := range scene.SoundCount {
			cue, speaker := scene.Cue{Sound: sound, Level: 63}, NewSpeaker()
			speaker.Play([]scene.Cue{cue}, 1)
			if first, second := peak(t, speaker), peak(t, speaker); first < 0.05 || first > 0.9 || second != 0 {
				t.Errorf("sound %d peaks at %v and then at %v", sound, first, second)
			}
			if samples := synthesize(cue); samples[0] != 0 || math.Abs(float64(samples[len(samples)-1])) > 1e-4 {
				t.Errorf("sound %d starts at %v and ends at %v", sound, samples[0], samples[len(samples)-1])
			}
		}
	})
}

func TestVolumeBoundsAnyCrowdOfSounds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, volume := range []float64{0, 0.5} {
			speaker := NewSpeaker()
			var device sync.WaitGroup
			device.Go(func() { peak(t, speaker) })
			speaker.Play(nil, volume)
			device.Wait()
			for level := range 40 {
				speaker.Play([]scene.Cue{{Sound: scene.HitSound, Level: level}}, volume)
			}
			if got := peak(t, speaker); got > volume*volume || got < volume*volume/2 {
				t.Errorf("at volume %v the peak is %v", volume, got)
			}
		}
	})
}

func TestASoundThatTheDeviceMissedIsNotPlayedLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		speaker := NewSpeaker()
		speaker.Play([]scene.Cue{{Sound: scene.HitSound}}, 1)
		if time.Sleep(time.Second); peak(t, speaker) != 0 {
			t.Error("it was heard a second late")
		}
	})
}
