package game

import (
	"fmt"

	"saucerhunt/internal/prose"
)

// A Revision numbers the rules that games are played under, from 1.
// Games of one config, seed and revision are the same in every version, and only those may be pooled.
type Revision int

// FirstRevision is also that of a folder that records none.
const FirstRevision Revision = 1

// A ruleChange gave other results to some games.
type ruleChange struct {
	revision Revision
	what     string
	affects  func(gameKind) bool
}

// A gameKind is what decides whether a change applies to a game.
type gameKind struct {
	NetworkConfig
	// onRange is the compensation of a game of the target range, and "" for Saucer Hunt.
	onRange Compensation
}

// ruleChanges gets a row, with the next revision, whenever a change alters any game's result. No row is ever altered.
func ruleChanges() []ruleChange {
	return []ruleChange{
		{2, "what priority, curve and tuned learn", func(n gameKind) bool {
			return n.Policy == Priority || n.Policy == Curve || n.Policy == Tuned
		}},
		{2, "how packets share a Mahimahi trace", func(n gameKind) bool { return n.Trace != "" && !n.TracedLatency() }},
		{2, "how prediction moves the range's target", func(n gameKind) bool { return n.onRange.Predicts() }},
		{3, "how soon tuned drops a command", func(n gameKind) bool { return n.Policy == Tuned }},
	}
}

// RevisionOf returns the last revision that changed Saucer Hunt's games on any of the networks.
func RevisionOf(networks ...NetworkConfig) Revision {
	revision := FirstRevision
	for _, network := range networks {
		revision = max(revision, gameKind{NetworkConfig: network}.revision())
	}
	return revision
}

// RevisionOfRange returns the last revision that changed the target range's games on the network, under any of the compensations.
func RevisionOfRange(network NetworkConfig, compensations ...Compensation) Revision {
	revision := FirstRevision
	for _, compensation := range compensations {
		revision = max(revision, gameKind{network, compensation}.revision())
	}
	return revision
}

func (k gameKind) revision() Revision {
	revision := FirstRevision
	for _, change := range ruleChanges() {
		if change.affects(k) {
			revision = max(revision, change.revision)
		}
	}
	return revision
}

// LatestRevision returns that of an experiment that plays games of every kind.
func LatestRevision() Revision {
	changes := ruleChanges()
	return changes[len(changes)-1].revision
}

// Against says how the revision differs from another, as in "revision 1 of the rules, and not 2, which changed …".
func (r Revision) Against(other Revision) string {
	text := fmt.Sprintf("revision %d of the rules, and not %d", r, other)
	if max(r, other) > LatestRevision() {
		return text + " (the later is that of a newer saucerhunt)"
	}
	var changed []string
	for _, change := range ruleChanges() {
		if change.revision > min(r, other) && change.revision <= max(r, other) {
			changed = append(changed, change.what)
		}
	}
	return fmt.Sprintf("%s (revision %d changed %s)", text, max(r, other), prose.List(changed, "and"))
}
