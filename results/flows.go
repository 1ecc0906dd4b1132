package results

// A Flow is what became of one flow's messages.
type Flow struct {
	Name string `json:"name"`
	// Each of the Messages arrived, was dropped from the queue or replaced, was lost by the network, or was unsent at the end.
	Messages int64 `json:"messages"`
	Arrived  int64 `json:"arrived"`
	Dropped  int64 `json:"dropped"`
	Lost     int64 `json:"lost"`
	Unsent   int64 `json:"unsent"`
	// Delivered is the share that arrived.
	Delivered Number `json:"delivered_share"`
	// The waits are of the messages that were sent, and the ages of those that arrived, with the latency.
	MeanWaitMS    Number `json:"wait_mean_ms"`
	LongestWaitMS Number `json:"wait_max_ms"`
	MedianAgeMS   Number `json:"age_median_ms"`
	P95AgeMS      Number `json:"age_p95_ms"`
	// Worth is their impact in points a game, by the flow's curve. It is no part of the score.
	Worth Estimate `json:"worth"`
	// WorthShare is that over what they would be worth if each arrived after the latency alone.
	WorthShare Number `json:"worth_share"`

	LatestOnly bool `json:"latest_only,omitempty"`
	// Unkept counts a never_drop flow's messages that a full queue refused, or that waited far too long.
	Unkept int64 `json:"unkept,omitempty"`
}

// A Load is what a game offers its link, against what that carries, in messages and commands. The latter is infinite if nothing limits it.
type Load struct {
	Load        Number `json:"load"`
	OfferedPerS Number `json:"offered_per_s"`
	CarriedPerS Number `json:"carried_per_s"`
}

// Overloaded reports whether the link cannot keep up.
func (l Load) Overloaded() bool { return l.Load > 1 }

// A Remedy is a change to an overloaded game, and what it gains in points and worth together over the first Games.
type Remedy struct {
	Kind string `json:"kind"`
	// Set has the keys to change, as --set takes them.
	Set   []string `json:"set"`
	Games int      `json:"games"`
	Gain
}

// The kinds of Remedy.
const (
	LargerPackets = "larger packets"
	LatestOnly    = "latest_only"
	AnotherOrder  = "another order"
)
