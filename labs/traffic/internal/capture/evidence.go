package capture

import (
	"fmt"
	"time"
)

// Duplicates is the user's choice for identical packets that could be either the capture's copies or the game's own repeats.
type Duplicates string

// The choices.
const (
	RefuseDuplicates Duplicates = "refuse"
	DropDuplicates   Duplicates = "drop"
	KeepDuplicates   Duplicates = "keep"
)

// Choices lists them for a flag.
func (Duplicates) Choices() []string {
	return []string{string(RefuseDuplicates), string(DropDuplicates), string(KeepDuplicates)}
}

// evidence is what a copyFilter saw of a stream while it took every identical packet for a copy that could be one.
type evidence struct {
	kept, copies int
	// The rest are of packets with no ID. Of those kept, repeats are like an earlier one; of the others, repeated have a repeat.
	repeats, repeated int
	// moves counts the changes of point.
	point uint32
	moves int
	// elsewhere counts copies at another point, and here those at the same. Their originals count once each.
	elsewhere struct{ copies, prompt, rerouted, originals, distinctOriginals int }
	here      struct{ copies, instant, originals int }
}

func countIf(count *int, holds bool) {
	if holds {
		*count++
	}
}

func (e *evidence) noteElsewhere(original, p *packet, prompt time.Duration) {
	e.elsewhere.copies++
	countIf(&e.elsewhere.prompt, p.at-original.at <= prompt)
	countIf(&e.elsewhere.rerouted, p.ttl < original.ttl)
	countIf(&e.elsewhere.originals, original.seen == 1)
	countIf(&e.elsewhere.distinctOriginals, original.seen == 1 && !original.repeat)
}

func (e *evidence) noteHere(original, p *packet) {
	e.here.copies++
	countIf(&e.here.instant, p.at-original.at <= instant)
	countIf(&e.here.originals, !original.doubled)
}

func (e *evidence) noteRepeat(original *packet) {
	e.repeats++
	countIf(&e.repeated, !original.repeat && !original.repeated)
}

func nearlyAll(part, whole int) bool { return 10*part >= 9*whole }
func hardlyAny(part, whole int) bool { return 100*part <= whole }

// distinct counts the packets that were kept and are like no recent one.
func (e *evidence) distinct() int { return e.kept - e.repeats }

// A finding is what one kind of identical packets are.
type finding int

const (
	areCopies finding = iota
	areRepeats
	areInDoubt
)

func (e *evidence) judgeElsewhere() finding {
	seen := e.elsewhere
	switch {
	case seen.copies == 0, nearlyAll(seen.prompt, seen.copies):
		return areCopies
	case e.moves <= 3+e.kept/100 && e.repeats > 0: // the stream moved to another interface or route
		return areRepeats
	case hardlyAny(e.repeats, e.kept): // the game does not repeat itself
		return areCopies
	case nearlyAll(seen.originals, e.kept) && (nearlyAll(seen.rerouted, seen.copies) || 5*e.distinct() >= e.kept):
		return areCopies
	case hardlyAny(seen.prompt, e.kept) && e.distinct() >= fewestPackets && 10*seen.distinctOriginals <= e.distinct(): // only repeats are seen at both
		return areRepeats
	}
	return areInDoubt
}

// judgePrompt judges the identical packets that follow promptly at the same point. It also uses the opposite direction:
// a game may send each packet twice for safety, but a mirror port or a bridge doubles both ways.
func (e *evidence) judgePrompt(opposite *evidence) finding {
	switch seen := e.here; {
	case seen.copies == 0, nearlyAll(seen.originals, e.kept) && nearlyAll(opposite.copies, opposite.kept):
		return areCopies
	case seen.originals <= 2+e.kept/100: // as a goodbye that is sent several times
		return areRepeats
	case hardlyAny(seen.instant, e.kept) && 3*seen.copies < e.kept && e.repeats >= seen.copies: // the shortest of the gaps between its repeats
		return areRepeats
	}
	return areInDoubt
}

// judgeLate judges the identical packets that follow later. They are in doubt only if nearly every packet comes exactly twice.
func (e *evidence) judgeLate() finding {
	if e.distinct() >= fewestPackets && nearlyAll(e.repeated, e.distinct()) && nearlyAll(e.repeated, e.repeats) {
		return areInDoubt
	}
	return areRepeats
}

// ruleFor returns the rule that the evidence supports, and follows the user's choice where it is in doubt.
func (e *evidence) ruleFor(opposite *evidence, word Duplicates) (rule copyRule, err error) {
	settle := func(f finding, packets int) bool {
		if f == areInDoubt && word != DropDuplicates && word != KeepDuplicates {
			err = fmt.Errorf("%s identical to an earlier one as far as it was captured, with no IP ID to tell them apart. "+
				"If they are the capture's copies, give --duplicates drop; if the game sent them all, --duplicates keep", wasOrWere(packets))
		}
		return f == areCopies || f == areInDoubt && word == DropDuplicates
	}
	rule.elsewhere = settle(e.judgeElsewhere(), e.elsewhere.copies)
	rule.prompt = settle(e.judgePrompt(opposite), e.here.copies)
	rule.late = settle(e.judgeLate(), e.repeats)
	return rule, err
}
