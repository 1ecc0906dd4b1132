package game

// A PolicyName names a queue policy. The rules only carry the name: a World
// takes the policy itself, because making one can need calibration.
type PolicyName string

// The queue policies.
const (
	FIFO        PolicyName = "fifo"
	Priority    PolicyName = "priority"
	Strict      PolicyName = "strict"
	Accumulator PolicyName = "accumulator"
	Curve       PolicyName = "curve"
	Tuned       PolicyName = "tuned"
	// Batch is no ordering: it puts all that waits in one packet, in the order of Strict.
	Batch PolicyName = "batch"
)

// Choices lists the valid names.
func (PolicyName) Choices() []string {
	return []string{string(FIFO), string(Priority), string(Strict), string(Accumulator), string(Curve), string(Tuned), string(Batch)}
}
