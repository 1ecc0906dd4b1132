package link

import (
	"math"

	"saucerhunt/internal/schema"
	"saucerhunt/uplink"
)

// FlowConfig is one [[flow]] table: traffic, such as voice, that competes with the commands for the uplink.
type FlowConfig struct {
	Name             string  `toml:"name" doc:"Its name in results and in keys such as flow.NAME.rank."`
	SizeBytes        int     `toml:"size_bytes" range:"0,65535" doc:"The size of each of its messages."`
	IntervalMS       float64 `toml:"interval_ms" range:"1,3600000" doc:"Time from one message to the next."`
	Random           bool    `toml:"random" optional:"true" doc:"Whether messages come at random, with that mean interval, and not like clockwork."`
	Rank             float64 `toml:"rank" range:"0,100000" doc:"Its rank under strict and its weight under accumulator, beside the weapons'."`
	Impact           float64 `toml:"impact" range:"0,1000" doc:"What a message is worth with no delay, in points. It is never added to the score."`
	WorthlessAfterMS float64 `toml:"worthless_after_ms" range:"1,3600000" doc:"The delay at which that worth has fallen, along a line, to nothing."`
}

// ImpactsPerPoint is the unit of a link's impacts: a billionth of a point.
const ImpactsPerPoint uplink.Impact = 1e9

// Line returns the flow's expected impact against delay.
func (c FlowConfig) Line() uplink.Line {
	base := math.Round(c.Impact * float64(ImpactsPerPoint))
	return uplink.Line{Base: uplink.Impact(base), PerSecond: -uplink.Impact(math.Round(base * 1000 / c.WorthlessAfterMS))}
}

const flowLimit, messageLimit = 16, 200_000

// CheckFlows refuses flows that are out of range or too many, or that would make too many messages in a game of that length.
func CheckFlows(flows []FlowConfig, seconds float64) error {
	if len(flows) > flowLimit {
		return schema.Errorf("flow", "there are %d; keep at most %d", len(flows), flowLimit)
	}
	for i, flow := range flows {
		if err := schema.Check(schema.EntryKey("flow", i, flow.Name), flow); err != nil {
			return err
		}
	}
	if messages := Messages(flows, seconds); messages > messageLimit {
		return schema.Errorf("flow", "a game would hold %d messages and the limit is %d; raise an interval_ms or shorten the game", messages, messageLimit)
	}
	return nil
}

// Messages returns how many the flows make in that time, on average.
func Messages(flows []FlowConfig, seconds float64) int {
	messages := 0
	for _, flow := range flows {
		messages += int(seconds * 1000 / flow.IntervalMS)
	}
	return messages
}
