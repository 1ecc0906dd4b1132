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

const fiveActions = "testdata/five-actions.toml"

func load(source string, overrides ...string) hunt.Config {
	return testkit.Must(configs.Load(messages.DefaultConfig(), source, overrides...)).Hunt()
}

func compareAll(t testing.TB, config hunt.Config, games int) results.Comparison {
	policies := lists.Each(hunt.PolicyNames(), func(name string) game.PolicyName { return game.PolicyName(name) })
	return testkit.Must(headless.Compare(t.Context(), config, policies, headless.Options{Games: games, Seed: 1}))
}

func TestLookaheadIsWithinAPercentOfTheBestOrdering(t *testing.T) {
	for _, source := range []string{"shooter", fiveActions} {
		worth := map[string]results.Number{}
		for _, run := range compareAll(t, load(source), 20).Runs {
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
	for name, source := range map[string]string{"shooter": "shooter", "five actions": fiveActions} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				compareAll(b, load(source), 1000)
			}
		})
	}
}
