package game

import "saucerhunt/uplink/link"

// NetworkConfig is the [network] table: the link, and the name of its policy.
type NetworkConfig struct {
	link.Config
	Policy PolicyName `toml:"policy" after:"gap_ms" choices:"policies" doc:"Which waiting command is sent next."`
}

// PolicyKey is the config key of the policy.
const PolicyKey = "network.policy"

// A PolicyName names a queue policy. The rules only carry the name: a World takes
// the policy itself, because making one can need calibration. Package hunt lists them all.
type PolicyName string

// The names of the policies that other code refers to.
const (
	FIFO        PolicyName = "fifo"
	Priority    PolicyName = "priority"
	Strict      PolicyName = "strict"
	Accumulator PolicyName = "accumulator"
	Curve       PolicyName = "curve"
	Lookahead   PolicyName = "lookahead"
	Tuned       PolicyName = "tuned"
	// Batch puts every waiting command in one packet, in the order of Strict.
	Batch PolicyName = "batch"
)

// Effective returns the link as it is played: that of link.Config.Effective, with the largest packets under Batch.
func (c NetworkConfig) Effective() link.Config {
	if c.Policy == Batch {
		c.CommandsPerPacket = link.MostPerPacket
	}
	return c.Config.Effective()
}
