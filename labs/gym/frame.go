package gym

import (
	"encoding/binary"
	"math"

	"saucerhunt/weapons"
)

// A frame is four arrays, one after another and little-endian: each environment's reward and
// its points as float64, its observation as float32, and a byte that is 1 if its game has ended.
type frame struct {
	bytes                                []byte
	rewards, points, observations, ended []byte
	// observation is scratch memory.
	observation []float32
}

func newFrame(envs, features int) frame {
	bytes := make([]byte, envs*(8+8+4*features+1))
	return frame{bytes, bytes, bytes[8*envs:], bytes[16*envs:], bytes[len(bytes)-envs:], make([]float32, features)}
}

// show writes the i-th environment's part.
func (f *frame) show(i int, e *env, reward weapons.Points) {
	binary.LittleEndian.PutUint64(f.rewards[8*i:], math.Float64bits(reward.Float()))
	binary.LittleEndian.PutUint64(f.points[8*i:], math.Float64bits(e.world.Record().Points.Float()))
	e.observe(f.observation)
	row := f.observations[i*4*len(f.observation):]
	for j, x := range f.observation {
		binary.LittleEndian.PutUint32(row[4*j:], math.Float32bits(x))
	}
	f.ended[i] = 0
	if e.Ended {
		f.ended[i] = 1
	}
}
