package capture

import (
	"fmt"
	"math"
	"slices"
	"time"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

// fewDrops is the share of dropped packets up to which no figure depends much on which they were.
const fewDrops = 0.01

// allowForDrops corrects the rates and gaps for the packets that the capture says it dropped, or for the number given.
// The capture's count is of all traffic on an interface, so the work is to find the game's part of it.
func (m *meter) allowForDrops(given *int) error {
	if given != nil {
		m.allowForGiven(float64(*given))
		return nil
	}
	var dropped, frames, own float64
	for d, count := range m.frames {
		dropped += d.dropped()
		own += float64(count)
		if d.dropped() > 0 {
			frames += float64(d.frames - count)
		}
	}
	if dropped == 0 {
		return nil
	}
	frames += own
	share := dropped / (dropped + frames)
	// Then every dropped packet is one that is missing from the gaps.
	alone := own >= 0.98*frames && m.Copies == 0 && m.ToServer.Paused+m.ToClient.Paused == 0
	least := 0.0
	if alone && share > fewDrops {
		least = 0.9 * dropped
	}
	switch missing, clocked := m.missingTicks(); {
	case m.dropByClocks(least, 1.1*dropped):
	case share <= fewDrops, alone && (!clocked || missing > dropped):
		m.dropEvenly(share)
	default:
		return fmt.Errorf("the capture dropped %s packets (%s), and does not show how many were the game's; "+
			"capture again with a filter for the game or a larger buffer, or give the number with --dropped",
			present.Count(int64(min(dropped, 1<<62))), present.PercentOf(results.Number(share)))
	}
	return nil
}

func (c *Capture) allowForGiven(dropped float64) {
	least := 0.9 * dropped
	if c.ToServer.Paused+c.ToClient.Paused > 0 {
		least = 0 // the rest fell in silences, which no rate includes
	}
	if dropped > 0 && !c.dropByClocks(least, 1.1*dropped) {
		c.dropEvenly(dropped / (dropped + float64(c.packets())))
	}
}

// directions returns both directions of each client: to the server, then to the client.
func (c *Capture) directions() (all []*Direction) {
	for i := range c.Clients {
		all = append(all, &c.Clients[i].ToServer, &c.Clients[i].ToClient)
	}
	return all
}

// missingTicks returns how many ticks of the senders' clocks have no packet, if every sender keeps a clock.
func (c *Capture) missingTicks() (missing float64, clocked bool) {
	for _, d := range c.directions() {
		_, ticks := d.Gaps.clock()
		if ticks == 0 {
			return 0, false
		}
		missing += (ticks - 1) * d.Gaps.ms.count
	}
	return missing, true
}

// dropByClocks takes the ticks with no packet for the dropped packets, if their number is within the bounds.
func (c *Capture) dropByClocks(least, most float64) bool {
	missing, clocked := c.missingTicks()
	if !clocked || missing < least || missing > most {
		return false
	}
	c.Dropped = int(math.Round(missing))
	c.ToServer.Gaps.sample, c.ToClient.Gaps.sample = nil, nil
	var pooledMissing [2]float64
	for i, d := range c.directions() {
		period, ticks := d.Gaps.clock()
		d.Gaps.dropped = 1 - 1/ticks
		d.Gaps.sample = lists.Where(d.Gaps.sample, func(gap time.Duration) bool { return gap < period*3/2 })
		pooled := &c.ToServer.Gaps
		if i%2 == 1 { // the directions alternate
			pooled = &c.ToClient.Gaps
		}
		pooledMissing[i%2] += (ticks - 1) * d.Gaps.ms.count
		pooled.dropped = pooledMissing[i%2] / (pooledMissing[i%2] + pooled.ms.count)
		pooled.sample = append(pooled.sample, d.Gaps.sample...)
	}
	c.ToServer.Gaps.sort()
	c.ToClient.Gaps.sort()
	return true
}

// dropEvenly takes every sender to have lost that share of its packets.
func (c *Capture) dropEvenly(share float64) {
	c.Dropped = int(math.Round(float64(c.packets()) * share / (1 - share)))
	for _, d := range append(c.directions(), &c.ToServer.Direction, &c.ToClient.Direction) {
		d.Gaps.dropped, d.Gaps.blurred = share, share > fewDrops
		for i := 0; d.Gaps.blurred && i < len(d.Gaps.sample); i++ {
			d.Gaps.sample[i] = time.Duration(float64(d.Gaps.sample[i]) * (1 - share))
		}
	}
}

// clock returns the period of which nearly all gaps are multiples, and the mean multiple. Both are 0 if there is none.
func (g *Gaps) clock() (period time.Duration, ticks float64) {
	if len(g.sample) == 0 {
		return 0, 0
	}
	singles, _ := slices.BinarySearch(g.sample, g.sample[len(g.sample)/10]*3/2)
	if singles == 0 || g.sample[singles/2] == 0 {
		return 0, 0
	}
	period, onTick := g.sample[singles/2], 0
	for _, gap := range g.sample {
		multiple := float64(gap) / float64(period)
		ticks += math.Round(multiple)
		countIf(&onTick, multiple > 0.5 && math.Abs(multiple-math.Round(multiple)) < 0.25)
	}
	if !nearlyAll(onTick, len(g.sample)) {
		return 0, 0
	}
	return period, max(1, ticks/float64(len(g.sample)))
}
