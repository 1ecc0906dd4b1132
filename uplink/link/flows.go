package link

import (
	"cmp"
	"math"

	"saucerhunt/internal/schema"
)

// FlowConfig is one [[flow]] table: a stream of messages of one kind, such as movement or voice.
type FlowConfig struct {
	Name           string  `toml:"name" doc:"Its name in results and in keys such as flow.NAME.rank."`
	SizeBytes      int     `toml:"size_bytes" range:"0,65535" doc:"The size of each of its messages."`
	MaxSizeBytes   int     `toml:"max_size_bytes" optional:"true" range:"1,65535" doc:"With this, sizes vary evenly from size_bytes up to it."`
	IntervalMS     float64 `toml:"interval_ms" range:"1,3600000" doc:"Time from one message to the next, or from one burst's last to the next one's first."`
	Random         bool    `toml:"random" optional:"true" doc:"Whether messages come at random, with that mean interval, and not like clockwork."`
	BurstCount     int     `toml:"burst_count" optional:"true" range:"1,1000" doc:"With this, messages come in bursts of so many."`
	BurstSpacingMS float64 `toml:"burst_spacing_ms" optional:"true" range:"0,60000" doc:"Time between the messages of a burst."`
	LatestOnly     bool    `toml:"latest_only" optional:"true" doc:"Whether a new message replaces the one that waits, as a position should."`
	NeverDrop      bool    `toml:"never_drop" optional:"true" doc:"Whether its messages are sent whatever the policy; see network.never_drop_ms."`

	Rank             float64 `toml:"rank" range:"0,100000" doc:"Its rank under strict, highest first, and its weight under accumulator."`
	Impact           float64 `toml:"impact" range:"0,1000" doc:"What a message is worth with no delay, in points. Worth is counted apart from any score."`
	WorthlessAfterMS float64 `toml:"worthless_after_ms" optional:"true" range:"1,3600000" doc:"The delay at which that worth has fallen, along a line, to nothing."`
	WorthCurve       string  `toml:"worth_curve" optional:"true" doc:"In place of that line, the share of the impact left at some delays in ms, as in \"0:1 100:0.8 300:0\"."`
	Fit              string  `toml:"fit" optional:"true" doc:"The JSON of 'saucerhunt fit', from which to take the worth_curve. Relative to this file."`
	FitGroup         string  `toml:"fit_group" optional:"true" doc:"Which group of that file, if it is not named as the flow is."`
}

// PerSecond returns how many messages the flow makes, on average.
func (c FlowConfig) PerSecond() float64 {
	burst := float64(max(1, c.BurstCount))
	return burst * 1000 / (c.IntervalMS + (burst-1)*c.BurstSpacingMS)
}

// LargestBytes returns the size of its largest message.
func (c FlowConfig) LargestBytes() int { return max(c.SizeBytes, c.MaxSizeBytes) }

const flowLimit, messageLimit = 16, 200_000

// CheckFlows refuses flows that are out of range or too many, that fit in no packet, or that would make too many messages in a game of that length.
func (c Config) CheckFlows(flows []FlowConfig, seconds float64) error {
	if len(flows) > flowLimit {
		return schema.Errorf("flow", "there are %d; keep at most %d", len(flows), flowLimit)
	}
	for i, flow := range flows {
		key := schema.EntryKey("flow", i, flow.Name)
		if err := schema.Check(key, flow); err != nil {
			return err
		}
		if flow.MaxSizeBytes > 0 && flow.MaxSizeBytes < flow.SizeBytes {
			return schema.Errorf(key+".max_size_bytes", "%d is less than size_bytes (%d); raise the one or lower the other", flow.MaxSizeBytes, flow.SizeBytes)
		}
		if err := cmp.Or(flow.checkWorth(key), c.CheckFits(key, flow.LargestBytes())); err != nil {
			return err
		}
	}
	if messages := Messages(flows, seconds); messages > messageLimit {
		return schema.Errorf("flow", "a game would hold %d messages and the limit is %d; raise an interval_ms or shorten the game", messages, messageLimit)
	}
	return nil
}

// CheckFits refuses a message, whose size has that key, if no packet can hold it.
func (c Config) CheckFits(key string, bytes int) error {
	if c.PacketBytes == 0 || bytes+c.HeaderBytes <= c.PacketBytes {
		return nil
	}
	return schema.Errorf(key, "a message of %d bytes and a header of %d can never fit in network.packet_bytes (%d); raise that, or split the message",
		bytes, c.HeaderBytes, c.PacketBytes)
}

// Messages returns how many the flows make in that time, on average.
func Messages(flows []FlowConfig, seconds float64) int {
	messages := 0
	for _, flow := range flows {
		messages += max(flow.BurstCount, int(seconds*flow.PerSecond()))
	}
	return messages
}

// Carries returns how many messages of a mean size the link can send in a second, which is infinite if nothing limits it.
func (c Config) Carries(meanBytes float64) float64 {
	c = c.Effective()
	copies, perPacket := float64(1+c.Repeats), float64(c.CommandsPerPacket)
	if c.PacketBytes > 0 && meanBytes > 0 {
		perPacket = min(perPacket, max(1, math.Floor(float64(c.PacketBytes-c.HeaderBytes)/meanBytes))/copies)
	}
	bytes := float64(c.HeaderBytes) + perPacket*copies*meanBytes
	seconds := max(c.GapMS/1000, c.traceTime(int(math.Round(bytes))).Seconds())
	if c.BitrateKbps > 0 {
		seconds = max(seconds, bytes*8/(1000*c.BitrateKbps))
	}
	return perPacket / seconds
}
