package trace_test

import (
	"fmt"
	"log"

	"saucerhunt/uplink/trace"
)

func Example() {
	recorded, err := trace.Parse("rtt_ms\n31.5\n29\n48\n")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(recorded.Replies())
	// Output:
	// [29ms 31.5ms 48ms]
}
