package gym

import (
	"unsafe"

	"saucerhunt/weapons"
)

// A frame is four arrays, one after another, in this machine's byte order: each environment's reward,
// its points, its observation, and whether its game has ended. They are written in place, so none is encoded.
type frame struct {
	bytes           []byte
	rewards, points []float64
	observations    []float32
	ended           []bool
	features        int
}

func newFrame(envs, features int) frame {
	size := envs * (8 + 8 + 4*features + 1)
	memory := make([]float64, size/8+1) // which aligns it
	start := unsafe.Pointer(&memory[0])
	return frame{
		bytes: unsafe.Slice((*byte)(start), size), rewards: memory[:envs], points: memory[envs : 2*envs],
		observations: unsafe.Slice((*float32)(unsafe.Add(start, 16*envs)), envs*features),
		ended:        unsafe.Slice((*bool)(unsafe.Add(start, size-envs)), envs), features: features,
	}
}

// show writes the i-th environment's part.
func (f *frame) show(i int, e *env, reward weapons.Points) {
	f.rewards[i], f.points[i], f.ended[i] = reward.Float(), e.world.Record().Points.Float(), e.Ended
	e.observe(f.observations[i*f.features : (i+1)*f.features])
}
