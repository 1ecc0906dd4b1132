package clock_test

import (
	"fmt"
	"time"

	"saucerhunt/labs/netplay/internal/clock"
)

func Example() {
	estimator := clock.Estimator{Split: 0.5, Filter: true}
	estimator.Add(clock.Sample{Sent: 100 * time.Millisecond, Server: time.Second, Received: 300 * time.Millisecond})
	fmt.Println("the server is ahead by", estimator.Offset())
	// Output:
	// the server is ahead by 800ms
}
