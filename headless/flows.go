package headless

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/results"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// A flowTally sums one background flow's messages. Its JSON form is a stored format.
type flowTally struct {
	Made        int64          `json:"made"`
	Sent        int64          `json:"sent"`
	Dropped     int64          `json:"dropped"`
	Arrived     int64          `json:"arrived"`
	LongestWait time.Duration  `json:"longest_wait_ns"`
	MeanWait    results.Ratio  `json:"wait"`  // in milliseconds
	Worth       results.Sample `json:"worth"` // in weapons.Points
}

func (f *flowTally) add(record *game.FlowRecord) {
	one := flowTally{
		Made: int64(record.Made), Sent: int64(record.Sent), Dropped: int64(record.Dropped), Arrived: int64(record.Arrived), LongestWait: record.LongestWait,
	}
	one.MeanWait.Add(record.Waited.Microseconds(), one.Sent*1000)
	one.Worth.Add(int64(record.Worth / (game.ImpactsPerPoint / uplink.Impact(weapons.Point))))
	f.merge(&one)
}

func (f *flowTally) merge(other *flowTally) {
	f.Made, f.Sent, f.Dropped, f.Arrived = f.Made+other.Made, f.Sent+other.Sent, f.Dropped+other.Dropped, f.Arrived+other.Arrived
	f.LongestWait = max(f.LongestWait, other.LongestWait)
	f.MeanWait.Merge(other.MeanWait)
	f.Worth.Merge(other.Worth)
}

func (t *tally) flowResults(configs []game.FlowConfig) []results.Flow {
	var flows []results.Flow
	for i, f := range t.flows {
		flow := results.Flow{
			Name: configs[i].Name, Messages: f.Made, Arrived: f.Arrived, Dropped: f.Dropped, Lost: f.Sent - f.Arrived, Unsent: f.Made - f.Sent - f.Dropped,
			MeanWaitMS: f.MeanWait.Estimate().Mean, LongestWaitMS: results.Undefined(), Worth: inPoints(&f.Worth),
		}
		if f.Sent > 0 {
			flow.LongestWaitMS = results.Number(numeric.Millis(f.LongestWait))
		}
		flows = append(flows, flow)
	}
	return flows
}

// worth is the mean of a game's points and its background flows' impacts together.
func (t *tally) worth() float64 {
	worth := t.points.Mean().Mean
	for i := range t.flows {
		worth += t.flows[i].Worth.Mean().Mean
	}
	return float64(worth)
}
