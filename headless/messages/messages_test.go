package messages_test

import (
	"testing"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/messages"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/testkit"
	"saucerhunt/results"
)

// games has the preset, and a plainer game whose moves flood the link.
func games() map[string]hunt.Config {
	load := func(overrides ...string) hunt.Config {
		return testkit.Must(configs.Load(messages.DefaultConfig(), "shooter", overrides...)).Hunt()
	}
	return map[string]hunt.Config{"shooter": load(), "flooded": load(
		"flow.move.latest_only=false", "flow.move.impact=0.1", "flow.move.worthless_after_ms=150",
		"flow.shoot.burst_count=1", "flow.shoot.interval_ms=400", "flow.shoot.impact=10", "flow.shoot.worthless_after_ms=300",
		"flow.ability.interval_ms=5000", "flow.ability.impact=30", "flow.ability.worth_curve=0:1 600:0",
		"flow.reload.impact=2", "flow.chat.never_drop=false",
	)}
}

func compareAll(t testing.TB, config hunt.Config, games int) results.Comparison {
	policies := lists.Each(hunt.PolicyNames(), func(name string) game.PolicyName { return game.PolicyName(name) })
	return testkit.Must(headless.Compare(t.Context(), config, policies, headless.Options{Games: games, Seed: 1}))
}

func TestLookaheadIsWithinAPercentOfTheBestOrdering(t *testing.T) {
	for source, config := range games() {
		worth := map[string]results.Number{}
		for _, run := range compareAll(t, config, 20).Runs {
			worth[run.Policy] = run.Worth.Mean
		}
		for policy, other := range worth {
			if policy != "batch" && !(worth["lookahead"] > 0.99*other) {
				t.Errorf("%s: lookahead has %v, and %s %v", source, worth["lookahead"], policy, other)
			}
		}
	}
}

func BenchmarkAllPolicies(b *testing.B) {
	for name, config := range games() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				compareAll(b, config, 1000)
			}
		})
	}
}
