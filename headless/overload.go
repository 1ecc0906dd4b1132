package headless

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/uplink/link"
)

// loadOf sets the flows' rates, and the commands that were fired, against what the link carries.
func loadOf(config hunt.Config, t *hunt.Tally) results.Load {
	var commands int64
	for i := range t.Weapons {
		for _, count := range t.Weapons[i].Total.Count {
			commands += count
		}
	}
	offered := float64(commands) / float64(t.Points.Count()) / config.Game.DurationS
	bytes := offered * float64(config.Network.CommandBytes)
	for _, flow := range config.Flows {
		offered += flow.PerSecond()
		bytes += flow.PerSecond() * float64(flow.SizeBytes+flow.LargestBytes()) / 2
	}
	if offered == 0 {
		return results.Load{CarriedPerS: results.Undefined()}
	}
	carried := config.Network.Effective().Carries(bytes / offered)
	return results.Load{Load: results.Number(offered / carried), OfferedPerS: results.Number(offered), CarriedPerS: results.Number(carried)}
}

// remedyGames keeps trying the remedies a small part of a run.
const remedyGames = 100

// tryRemedies plays the first games of an overloaded condition again with each change that might help it, and returns those, the best first.
func tryRemedies(ctx context.Context, condition hunt.Condition, options Options) ([]results.Remedy, error) {
	remedies, configs := remediesFor(condition.Config)
	g := new(hunt.Game)
	for _, config := range append([]hunt.Config{condition.Config}, configs...) {
		if err := g.Add(hunt.Condition{Config: config, CountsWorth: true}); err != nil {
			return nil, err
		}
	}
	g.Brief = true
	if err := g.Learn(ctx, options.Workers, new(runner.Meter)); err != nil {
		return nil, err
	}
	r := runner.New(g, runner.Among(0, len(configs)+1)[:len(configs)])
	games := min(options.Games, remedyGames)
	if err := r.Play(ctx, runner.Plan{First: 1, Last: games, Seed: options.Seed, Workers: options.Workers}); err != nil {
		return nil, err
	}
	for i := range remedies {
		remedies[i].Games, remedies[i].Gain = games, looseGainOf(r, i)
	}
	slices.SortStableFunc(remedies, func(a, b results.Remedy) int { return cmp.Compare(b.Points.Mean, a.Points.Mean) })
	// Of the orders, only the best is of interest.
	var kinds []string
	return lists.Where(remedies, func(remedy results.Remedy) bool {
		kinds = append(kinds, remedy.Kind)
		return slices.Index(kinds, remedy.Kind) == len(kinds)-1
	}), nil
}

func remediesFor(config hunt.Config) (remedies []results.Remedy, configs []hunt.Config) {
	add := func(kind string, changed hunt.Config, settings ...string) {
		remedies, configs = append(remedies, results.Remedy{Kind: kind, Set: settings}), append(configs, changed)
	}
	if config.Network.Effective().CommandsPerPacket < link.MostPerPacket {
		larger, settings := config, []string{fmt.Sprint("network.commands_per_packet=", link.MostPerPacket)}
		larger.Network.CommandsPerPacket = link.MostPerPacket
		if larger.Network.PacketBytes == 0 {
			larger.Network.PacketBytes = usualPacketBytes(config)
			settings = append(settings, fmt.Sprint("network.packet_bytes=", larger.Network.PacketBytes))
		}
		add(results.LargerPackets, larger, settings...)
	}
	// Only a flow like clockwork can be a state, such as a position, of which the newest is enough.
	states := lists.Where(config.Flows, func(f link.FlowConfig) bool { return !f.LatestOnly && !f.NeverDrop && !f.Random && f.BurstCount <= 1 })
	if states != nil {
		busiest := slices.MaxFunc(states, func(a, b link.FlowConfig) int { return cmp.Compare(a.PerSecond(), b.PerSecond()) })
		latest := config
		latest.Flows = slices.Clone(config.Flows)
		latest.Flows[slices.Index(config.Flows, busiest)].LatestOnly = true
		add(results.LatestOnly, latest, "flow."+busiest.Name+".latest_only=true")
	}
	for _, policy := range []game.PolicyName{game.Priority, game.Strict, game.Curve, game.Lookahead} {
		if other := config; policy != config.Network.Policy && config.Network.Policy != game.Batch {
			other.Network.Policy = policy
			add(results.AnotherOrder, other, game.PolicyKey+"="+string(policy))
		}
	}
	return remedies, configs
}

// usualPacketBytes returns a size that crosses the Internet whole, unless some message needs more.
func usualPacketBytes(config hunt.Config) int {
	largest := config.Network.CommandBytes
	for _, flow := range config.Flows {
		largest = max(largest, flow.LargestBytes())
	}
	return max(link.SafePacketBytes, largest+config.Network.HeaderBytes)
}
