package hunt

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/results/exact"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// A FlowTally sums one flow's messages. Its JSON form is a stored format.
type FlowTally struct {
	Made        int64         `json:"made"`
	Sent        int64         `json:"sent"`
	Dropped     int64         `json:"dropped"`
	Arrived     int64         `json:"arrived"`
	LongestWait time.Duration `json:"longest_wait_ns"`
	MeanWait    exact.Ratio   `json:"wait"` // in milliseconds
	Worth       exact.Sample  `json:"worth"`
	// Ages is empty in a sweep that has weapons.
	Ages exact.Durations `json:"ages,omitzero"`
	// Unkept counts the messages that were refused or late, which matters only for a never_drop flow.
	Unkept int64 `json:"unkept,omitzero"`
}

// A FlowScore is one flow's part of one game.
type FlowScore struct {
	Made, Arrived int
	Worth         weapons.Points
}

// addFlows returns the worth of all of a game's flows.
func (t *Tally) addFlows(record *game.Record) (total weapons.Points) {
	for i := range t.Flows {
		f, r := &t.Flows[i], &record.Flows[i]
		worth := weapons.Points(r.Worth / (link.ImpactsPerPoint / uplink.Impact(weapons.Point)))
		one := FlowTally{
			Made: int64(r.Made), Sent: int64(r.Sent), Dropped: int64(r.Dropped), Arrived: int64(len(r.Ages)), LongestWait: r.LongestWait, Unkept: int64(r.Refused + r.Late),
		}
		one.MeanWait.Add(r.Waited.Microseconds(), one.Sent*1000)
		one.Worth.Add(int64(worth))
		f.merge(&one)
		total += worth
		if !t.brief || len(t.Weapons) == 0 {
			for _, age := range r.Ages {
				f.Ages.Add(age)
			}
		}
		if t.scored && len(t.Weapons) == 0 {
			t.FlowScores = append(t.FlowScores, FlowScore{r.Made, len(r.Ages), worth})
		}
	}
	return total
}

func (f *FlowTally) merge(other *FlowTally) {
	f.Made += other.Made
	f.Sent += other.Sent
	f.Dropped += other.Dropped
	f.Arrived += other.Arrived
	f.Unkept += other.Unkept
	f.LongestWait = max(f.LongestWait, other.LongestWait)
	f.MeanWait.Merge(other.MeanWait)
	f.Worth.Merge(other.Worth)
	f.Ages.Merge(other.Ages)
}
