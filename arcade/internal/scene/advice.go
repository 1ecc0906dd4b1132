package scene

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"saucerhunt/uplink"
)

// Advice says what to try next, to score more or to feel more of the network. It may be "".
func (r *Results) Advice() string {
	const several, feltLag = 3, 150 * time.Millisecond
	tight := tightUplink().matches(r.Config.Network)
	switch lag := r.Rules.Lag(); {
	case r.Player.Total().Shots == 0:
		return "No shot was fired. " + r.app.Device.pick("Press a card's key", "Tap a card", "Press a card's button") + " as the saucer nears your ship."
	case tight && r.UnderOther != r.Player.Points:
		return r.otherPolicyAdvice()
	case tight && r.Player.Contended == 0 && len(r.Weapons) > 1:
		steepest := slices.MinFunc(r.Lines, func(a, b uplink.Line) int { return cmp.Compare(a.PerSecond, b.PerSecond) })
		return fmt.Sprintf("Your shots never met in the queue. To feel the policy, time for %s but fire all with %s.",
			r.Weapons[slices.Index(r.Lines, steepest)].Name, cmp.Or(r.app.Prompt(fireAllAction), "a tap on the sky"))
	case r.Beaten >= several && r.Config.Arcade.Streaks():
		return "Only one shot can take the kill, and a wasted one ends your streak. Try one weapon for each saucer."
	case r.Late >= several && r.Late > 2*r.Early && lag > 0:
		return fmt.Sprintf("Most misses were late. Lag holds every shot back by %s ms or more, so fire that much sooner.", FormatNumber(lag.Seconds()*1000))
	case r.Late >= several && r.Late > 2*r.Early:
		return "Most misses were late. Fire sooner, or use a wider blast."
	case r.Early >= several && r.Early > 2*r.Late:
		return "Most misses were early. Wait a moment longer, or use a wider blast."
	case r.UnderOther != r.Player.Points:
		return r.otherPolicyAdvice()
	case !tight && lag < feltLag && r.Network.Loss+r.Network.BurstLoss == 0:
		return "Now feel what lag does: try the tight uplink, or a slower network in the settings."
	}
	return ""
}

func (r *Results) otherPolicyAdvice() string {
	return fmt.Sprintf("The order in which your shots left the queue changed your score. Try these saucers under %s.", PolicyLabel(r.Other))
}
