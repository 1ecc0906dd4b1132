package hunt

import (
	"cmp"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/uplink/link"
	"saucerhunt/uplink/wire"
	"saucerhunt/weapons"
)

// mostExactWeapons is the most whose orders the bound searches.
const mostExactWeapons = 8

// mostExactQueueLimit is the highest at which the bound searches every drop from an overloaded queue.
const mostExactQueueLimit = 8

// Inexact names what keeps the bound of a config from being exact, or returns "".
// It is then an upper bound: the score if no command were lost, and each could arrive at any time from its earliest, or never.
func (c Config) Inexact() string {
	rules, err := game.NewRules(c.Config)
	if err != nil {
		return "an invalid config"
	}
	return cmp.Or(c.beyondSearch(rules), c.tooSlowToSearch(rules))
}

// beyondSearch names what the search does not model, or returns "".
func (c Config) beyondSearch(rules *game.Rules) string {
	network := c.Network.Effective()
	switch {
	case len(c.Weapons) > mostExactWeapons:
		return "more than 8 weapons"
	case network.CommandsPerPacket > 1:
		return "several commands a packet"
	case network.Repeats > 0:
		return "repeats"
	case network.Evict && network.QueueLimit > 0:
		return "a queue that evicts"
	case len(c.Flows) > 0:
		return "background flows"
	case c.Arcade.Streaks() && c.missesMayPay(rules):
		return "streaks"
	}
	return ""
}

// missesMayPay reports whether sending a shot that misses can make a difference, other than to end the streak.
// It can if it puts off a quick exit, or keeps another command waiting. If not, the best play drops every miss and never loses its streak.
func (c Config) missesMayPay(rules *game.Rules) bool {
	if !c.oneShotASaucer() || c.Arcade.QuickExit && len(c.Weapons) == 1 {
		return true
	}
	network, respawn := c.Network.Effective(), rules.Time(rules.Respawn())
	return sendTime(network) > respawn || mayFillTrace(network, respawn)
}

func (c Config) oneShotASaucer() bool { return len(c.Weapons) == 1 || c.Player.Model == ai.Chooser }

// sendTime returns the gap after a command, apart from any wait for a trace.
func sendTime(network link.Config) time.Duration {
	return network.WithWire(link.Config{}).CommandTime()
}

// metered reports whether a trace says when packets may leave.
func metered(network link.Config) bool { return network.Traced() && !network.TracedLatency() }

// mayFillTrace reports whether commands that are sent so far apart can fill one of a trace's opportunities.
func mayFillTrace(network link.Config, apart time.Duration) bool {
	if !metered(network) {
		return false
	}
	var last, longestPause time.Duration
	for _, at := range network.Recording.Samples.Opportunities {
		last, longestPause = at, max(longestPause, at-last)
	}
	bytes := int64(1+longestPause/apart) * int64(network.HeaderBytes+network.CommandBytes)
	return network.Recording.Samples.OnePacketEach || bytes >= wire.OpportunityBytes
}

// tooSlowToSearch names what gives the search too many states, or returns "".
func (c Config) tooSlowToSearch(rules *game.Rules) string {
	longestWait := c.Network.LongestWaitMS > 0
	// Each set of shots that a policy sends can give a saucer an exit of its own.
	manyExits := c.Arcade.QuickExit && !c.oneShotASaucer()
	switch {
	case c.overloaded() && longestWait:
		return "a longest wait on an overloaded link"
	case c.overloaded() && c.Network.QueueLimit > mostExactQueueLimit:
		return "a queue limit over 8 on an overloaded link"
	case c.overloaded() && manyExits:
		return "quick exits on an overloaded link"
	case longestWait && manyExits:
		return "quick exits and a longest wait"
	case c.steady() || !c.endsVary():
		return ""
	// Here each saucer is searched for every tick on which it can appear.
	case !ceilingsFit(rules):
		return "a trace or bursts in so long a game"
	case c.overloaded():
		return "a trace or bursts on an overloaded link"
	case manyExits:
		return "quick exits and a trace or bursts"
	case longestWait && numeric.FromMillis(c.Network.LongestWaitMS) < c.volleyTime()/2:
		return "a short longest wait and a trace or bursts" // it costs points that the ceilings cannot foresee
	}
	return ""
}

// endsVary reports whether a policy can change when a saucer ends.
func (c Config) endsVary() bool { return c.Saucer.DiesOnHit || c.Arcade.QuickExit }

// saucerPeriod returns the time from one saucer to the next, if they cross the field at the highest cruise speed.
func (c Config) saucerPeriod() time.Duration {
	crossing := weapons.Cells(c.Field.WidthCells) / weapons.Cells(c.Saucer.MaxCruise)
	return (time.Duration(crossing) + time.Duration(c.Saucer.RespawnTicks)) * weapons.BaseTick
}

// volleyTime returns how long the commands for one saucer take to send.
func (c Config) volleyTime() time.Duration {
	if c.oneShotASaucer() {
		return c.Network.CommandTime()
	}
	return c.Network.CommandTime() * time.Duration(len(c.Weapons))
}

func (c Config) overloaded() bool { return c.volleyTime() > c.saucerPeriod() }

// ceilingsFit reports whether a table of every saucer on every tick is small enough.
func ceilingsFit(rules *game.Rules) bool {
	const mostEntries = 2_500_000
	return int64(rules.Ticks())*int64(rules.Ticks()/rules.Respawn()) <= mostEntries
}

// steady reports whether a packet's fate is the same whenever it is sent.
func (c Config) steady() bool { return !c.Network.Traced() && c.Network.BurstLoss == 0 }
