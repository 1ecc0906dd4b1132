package wire_test

import (
	"fmt"
	"math/rand/v2"
	"time"

	"saucerhunt/uplink/wire"
)

func Example() {
	var link wire.Wire
	link.Start(&wire.Conditions{Latency: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.25}, 1)
	keys := rand.NewPCG(1, 2)
	lost := 0
	for range 1000 {
		if _, arrives := link.Carry(0, keys.Uint64()); !arrives {
			lost++
		}
	}
	fmt.Println(lost, "of 1000 lost")
	// Output:
	// 252 of 1000 lost
}
