package pipeline_test

import (
	"fmt"

	"saucerhunt/game/pipeline"
)

func Example() {
	loop := pipeline.DefaultConfig()
	fmt.Println(loop.Follow().Frames, "frames")
	loop.TripleBuffering = true
	fmt.Println(loop.Follow().Frames, "frames with triple buffering")
	// Output:
	// 3 frames
	// 4 frames with triple buffering
}
