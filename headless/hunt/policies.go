package hunt

import (
	"slices"

	"saucerhunt/game"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink"
)

// A Policy is a row of the table of queue policies.
type Policy struct {
	Name game.PolicyName
	// Help is one sentence for a player.
	Help   string
	learns learning
	// rival means that tuned is raced against it, and may follow it. A new rival changes tuned's games.
	rival bool

	// learnsPrices means that it learns Prices before it plays.
	learnsPrices bool
	// usesRanks means that the keys weapon.NAME.rank and flow.NAME.rank act on it.
	usesRanks bool
	// sendsAll promises that it never drops a command, which allows shortcuts for a lone weapon.
	sendsAll bool
	// build returns errLacking if the knowledge is not what it needs. Workers share its policy, which must keep no state.
	build func(Config, Knowledge) (uplink.Policy, error)
}

// LearnsLink reports whether the policy must learn each network anew.
func (p Policy) LearnsLink() bool { return p.learns == learnsTuning || p.learnsPrices }

// A learning is how much a policy must learn of a config before it plays. Each includes those before it.
type learning int

// The learnings.
const (
	learnsNothing learning = iota
	// learnsLines fits each weapon's accuracy against delay.
	learnsLines
	// learnsCurves keeps the measured accuracies.
	learnsCurves
	// learnsTuning plays the config itself, on its own link.
	learnsTuning
)

// Policies returns the table of queue policies. Configs, commands and screens all take their lists from it.
func Policies() []Policy {
	return []Policy{
		{
			Name: game.FIFO, Help: "FIFO sends waiting shots in the order in which they were fired.",
			rival: true, sendsAll: true, build: buildFIFO,
		},
		{
			Name: game.Priority, Help: "Priority sends first the shot that has most to lose by waiting.",
			learns: learnsLines, rival: true, sendsAll: true, build: buildPriority,
		},
		{
			Name: game.Strict, Help: "Strict sends first the shot of the highest rank, which is its damage.",
			rival: true, usesRanks: true, sendsAll: true, build: buildStrict,
		},
		{
			Name: game.Accumulator, Help: "Accumulator lets a shot gather priority while it waits.",
			rival: true, usesRanks: true, sendsAll: true, build: buildAccumulator,
		},
		{
			Name: game.Curve, Help: "Curve plans the best order, and drops shots that are too late.",
			learns: learnsCurves, rival: true, build: buildCurve,
		},
		{
			Name: game.Tuned, Help: "Tuned learns from the AI's games before a round, and may never send a weapon.",
			learns: learnsTuning, usesRanks: true, build: buildTuned,
		},
		{
			Name: game.Lookahead, Help: "Lookahead watches the saucer, sends the shots that can still hit, and drops the rest.",
			learnsPrices: true, build: buildLookahead,
		},
		{
			Name: game.Batch, Help: "Batch sends all waiting shots in one packet.",
			usesRanks: true, sendsAll: true, build: buildStrict,
		},
	}
}

// PolicyNamed returns a row of the table, or the zero Policy.
func PolicyNamed(name game.PolicyName) Policy {
	policies := Policies()
	if i := slices.IndexFunc(policies, func(p Policy) bool { return p.Name == name }); i >= 0 {
		return policies[i]
	}
	return Policy{}
}

// PolicyNames lists them in the table's order.
func PolicyNames() []string { return namesOf(Policies()) }

func namesOf(policies []Policy) []string {
	return lists.Each(policies, func(p Policy) string { return string(p.Name) })
}

// CheckPolicy returns the error of a config whose network.policy is not in the table.
func CheckPolicy(name game.PolicyName) error {
	if PolicyNamed(name).build == nil {
		return schema.Errorf(game.PolicyKey, "%s", schema.UnknownChoice("policy", string(name), PolicyNames()))
	}
	return nil
}

// Rivals names the policies that tuned may follow, the simplest first.
func Rivals() []game.PolicyName {
	return lists.Each(lists.Where(Policies(), func(p Policy) bool { return p.rival }), func(p Policy) game.PolicyName { return p.Name })
}

func (c Config) policy() Policy { return PolicyNamed(c.Network.Policy) }
