package uplink_test

import (
	"fmt"
	"time"

	"saucerhunt/uplink"
)

func Example() {
	const (
		pistol uplink.Flow = iota
		rocket
	)
	queue := uplink.New[string](uplink.Options{
		Gap: 100 * time.Millisecond,
		Policy: uplink.Priority([]uplink.Line{
			pistol: {Base: 10, PerSecond: -5},
			rocket: {Base: 80, PerSecond: -60},
		}),
	})
	queue.Enqueue(0, uplink.Command[string]{Flow: pistol, Payload: "pistol"})
	queue.Enqueue(0, uplink.Command[string]{Flow: rocket, Payload: "rocket"})

	for due, waiting := queue.Due(); waiting; due, waiting = queue.Due() {
		sent, _ := queue.Send(due)
		fmt.Println(sent.Payload, "waited", sent.Wait)
	}
	// Output:
	// rocket waited 0s
	// pistol waited 100ms
}
