package uplink

import (
	"slices"
	"time"
)

// Options describes a link. The zero value is an unlimited FIFO link.
type Options struct {
	// Gap is the least time between two packets.
	Gap time.Duration `json:"gap_ns"`
	// Policy orders the waiting commands. Nil means FIFO.
	Policy Policy `json:"-"`
	// Bitrate, if above 0, is in bits a second. It stretches the gap after a
	// packet to the time that its commands and its Overhead, in bytes, take.
	Bitrate  int64 `json:"bitrate"`
	Overhead int   `json:"overhead"`
	// Limit, if above 0, is the most commands that may wait.
	Limit int `json:"limit"`
	// PerPacket is the most waiting commands that SendPacket takes at once. 0 means 1.
	PerPacket int `json:"per_packet"`
	// Repeats is in how many further packets SendPacket repeats each command, against loss.
	Repeats int `json:"repeats"`

	// PacketBytes, if above 0, is the most in a packet, with its Overhead and its repeats.
	// A packet ends at the first of the policy's choices that does not fit.
	PacketBytes int `json:"packet_bytes"`
	// Evict has a queue at its Limit drop its least valuable command, which may be the newcomer. That is one past its Deadline,
	// or else under Strict and Priority the last in their order, or else the one of least Worth. Of equals, the oldest goes.
	Evict bool `json:"evict"`
	// CatchUp is for a caller that sends only once a frame, and so nearly always a little late. Up to this much
	// of such lateness comes off the next gap. The Gap then holds on average, and two packets may be closer.
	CatchUp time.Duration `json:"catch_up_ns"`
	// NeverDropWait is how long a command of a NeverDrop flow may wait before it goes next. 0 means a second.
	NeverDropWait time.Duration `json:"never_drop_wait_ns"`
	// Flows has flow i's options at index i. A flow beyond them has none.
	Flows []FlowOptions `json:"flows"`
}

// FlowOptions describes one flow.
type FlowOptions struct {
	// Name is only for Options.Flow.
	Name string `json:"name"`
	// LatestOnly has a new command replace the one that waits, and take its place in the queue.
	LatestOnly bool `json:"latest_only"`
	// NeverDrop keeps its commands from being dropped or starved. One that the policy would drop, or that has
	// waited for the NeverDropWait, is sent. One that finds the queue full evicts another flow's.
	// If even so it cannot be kept, Push returns ErrFull, or its Departure is Late. The network may still lose it.
	NeverDrop bool `json:"never_drop"`
	// Worth is that of a command which has none. Life, if it is not 0, gives one that has no Deadline its own, so long after it is queued.
	Worth Impact        `json:"worth"`
	Life  time.Duration `json:"life_ns"`
}

// Flow returns the flow of that name, or false if there is none.
func (o *Options) Flow(name string) (Flow, bool) {
	i := slices.IndexFunc(o.Flows, func(f FlowOptions) bool { return f.Name == name })
	return Flow(i), i >= 0
}

// SendTime returns the gap after a packet whose commands have so many bytes in all.
func (o *Options) SendTime(bytes int) time.Duration {
	if o.Bitrate <= 0 {
		return o.Gap
	}
	const bitMicrosPerByte = 8_000_000
	return max(o.Gap, time.Duration((int64(bytes+o.Overhead)*bitMicrosPerByte+o.Bitrate-1)/o.Bitrate)*time.Microsecond)
}
