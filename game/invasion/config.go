// Package invasion is the rules of Invasion, in which a player defends cities, and every move, shot and
// shield crosses one uplink. It is a stepped world of its own, in integers, with no clock or files.
package invasion

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"saucerhunt/game"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// Config is everything that decides a game but its seed, its player and its policy.
type Config struct {
	Invasion Table `toml:"invasion"`
	// Network is what the user has set. Link returns it with the stage's figures in place of the others.
	Network game.NetworkConfig `toml:"network"`
	Weapons []WeaponConfig     `toml:"weapon"`
	Stages  []Stage            `toml:"stage"`
}

// Table is the [invasion] table.
type Table struct {
	Stage     int     `toml:"stage" range:"1,99" doc:"Which stage is played, from 1. It gives the keys of [network] that have no value."`
	DropStale bool    `toml:"drop_stale" doc:"Whether a command that is past its deadline is dropped. Its weapon then reloads at once."`
	MoveWorth float64 `toml:"move_worth" range:"0,1000" doc:"What policies take a move to be worth, in points. It scores none."`
}

// WeaponConfig is one [[weapon]] table.
type WeaponConfig struct {
	Name     string  `toml:"name" doc:"Its name in results and in keys such as weapon.NAME.damage."`
	Damage   float64 `toml:"damage" range:"0.001,1000" doc:"Impact: what a hit takes off a saucer's hull, less its armour."`
	Speed    float64 `toml:"speed" range:"0.5,100" doc:"Deadline: rows that its bullet climbs in 33 ms."`
	AoE      float64 `toml:"aoe" range:"0,40" doc:"Precision: the blast's radius in cells."`
	ReloadMS float64 `toml:"reload_ms" range:"33,60000" doc:"Time from one press to the next."`
}

// A Stage is one [[stage]] table.
type Stage struct {
	Name      string  `toml:"name" doc:"Its name on the screen, and in keys such as stage.NAME.gap_ms."`
	Hint      string  `toml:"hint" optional:"true" doc:"One line that the player reads first."`
	DurationS float64 `toml:"duration_s" optional:"true" range:"10,600" doc:"Its length. Without it, 60."`
	Slots     int     `toml:"slots" optional:"true" range:"0,5" doc:"How many upgrades a person may bring."`

	LatencyMS   float64 `toml:"latency_ms" optional:"true" range:"0,2000" doc:"As in [network]."`
	GapMS       float64 `toml:"gap_ms" optional:"true" range:"0,2000" doc:"As in [network]."`
	BitrateKbps float64 `toml:"bitrate_kbps" optional:"true" range:"0,10000" doc:"As in [network]."`
	JitterMS    float64 `toml:"jitter_ms" optional:"true" range:"0,2000" doc:"As in [network]."`
	Loss        float64 `toml:"loss" optional:"true" range:"0,1" doc:"As in [network]."`
	BurstLoss   float64 `toml:"burst_loss" optional:"true" range:"0,0.99" doc:"As in [network]."`
	VoicePerS   float64 `toml:"voice_per_s" optional:"true" range:"0,50" doc:"Voice messages a second, which share the uplink. Each scores up to half a point."`
	TunnelMS    float64 `toml:"tunnel_ms" optional:"true" range:"0,4000" doc:"No packet can leave for this long in every 6 seconds. A network.trace replaces it."`

	Scouts   int     `toml:"scouts" optional:"true" range:"0,300" doc:"How many formations of fast scouts come."`
	Swarms   int     `toml:"swarms" optional:"true" range:"0,300" doc:"How many swarms."`
	Carriers int     `toml:"carriers" optional:"true" range:"0,300" doc:"How many armoured carriers."`
	Bombers  int     `toml:"bombers" optional:"true" range:"0,300" doc:"How many bombers."`
	BossHull int     `toml:"boss_hull" optional:"true" range:"0,10000" doc:"With this, a boss comes, and must be destroyed."`
	Pace     float64 `toml:"pace" optional:"true" range:"0.25,4" doc:"A factor on the saucers' speeds. Without it, 1."`
	BombMS   float64 `toml:"bomb_ms" optional:"true" range:"300,10000" doc:"How long a bomb falls. Without it, 2000."`

	OneStar    float64 `toml:"one_star" optional:"true" range:"0,10000000" doc:"The fewest points that pass."`
	TwoStars   float64 `toml:"two_stars" optional:"true" range:"0,10000000" doc:"Points for a second star. Without it, half of the cities' lives must be left."`
	ThreeStars float64 `toml:"three_stars" optional:"true" range:"0,10000000" doc:"Points for a third. Without it, all must be."`
}

// MostWeapons is the limit of a config.
const MostWeapons = 4

// DefaultConfig returns the standard weapons, and no stages.
func DefaultConfig() Config {
	network := link.DefaultConfig()
	network.HeaderBytes, network.CommandBytes, network.BurstMS = 8, 32, 250
	for _, figure := range inheritedFigures(&network) {
		*figure = schema.Inherit()
	}
	return Config{
		Invasion: Table{Stage: 1, MoveWorth: 2},
		Network:  game.NetworkConfig{Config: network, Policy: game.FIFO},
		Weapons: []WeaponConfig{
			{Name: "dart", Damage: 1, Speed: 4, AoE: 0.5, ReloadMS: 200},
			{Name: "flak", Damage: 1, Speed: 1.6, AoE: 5, ReloadMS: 2400},
			{Name: "lance", Damage: 5, Speed: 2.6, AoE: 0, ReloadMS: 1200},
		},
	}
}

func inheritedFigures(n *link.Config) []*float64 {
	return []*float64{&n.LatencyMS, &n.GapMS, &n.BitrateKbps, &n.JitterMS, &n.Loss, &n.BurstLoss}
}

// inheritedKeys names those figures, in the same order.
func inheritedKeys() []string {
	return []string{"latency_ms", "gap_ms", "bitrate_kbps", "jitter_ms", "loss", "burst_loss"}
}

// Stage returns the one that a checked config plays.
func (c Config) Stage() Stage { return c.Stages[c.Invasion.Stage-1] }

// HasTunnels reports whether that stage has tunnels, and no trace replaces them.
func (c Config) HasTunnels() bool { return c.Network.Trace == "" && c.Stage().TunnelMS > 0 }

// Link returns the network of a checked config's stage. A typical link takes the place of the stage's latency, jitter and loss.
func (c Config) Link() game.NetworkConfig {
	network, stage := c.Network, c.Stage()
	if network.Link.Typical() {
		stage.JitterMS, stage.Loss = 0, 0
	}
	stages := []float64{stage.LatencyMS, stage.GapMS, stage.BitrateKbps, stage.JitterMS, stage.Loss, stage.BurstLoss}
	for i, figure := range inheritedFigures(&network.Config) {
		if *figure == schema.Inherit() {
			*figure = stages[i]
		}
	}
	if c.HasTunnels() {
		network.Trace, network.Recording = tunnelName, tunnel(stage.TunnelMS)
	}
	return network
}

// Check reports the first thing wrong with the config, naming the key and the fix. It leaves the policy's name to whoever builds that.
func (c Config) Check() error {
	lists := struct {
		Weapons []WeaponConfig `toml:"weapon"`
		Stages  []Stage        `toml:"stage"`
	}{c.Weapons, c.Stages}
	if err := cmp.Or(schema.Check("invasion", c.Invasion), schema.Check("", lists)); err != nil {
		return err
	}
	switch {
	case len(c.Stages) == 0:
		return schema.Errorf("stage", "there is none; add a [[stage]] table, or start from 'saucerhunt config show invasion'")
	case c.Invasion.Stage > len(c.Stages):
		return schema.Errorf("invasion.stage", "there is no stage %d; use 1 to %d", c.Invasion.Stage, len(c.Stages))
	case len(c.Weapons) == 0 || len(c.Weapons) > MostWeapons:
		return schema.Errorf("weapon", "there are %d; keep 1 to %d", len(c.Weapons), MostWeapons)
	}
	for i, weapon := range c.Weapons {
		if slices.Contains([]string{shieldName, moveName, voiceName, "bonus"}, strings.ToLower(weapon.Name)) {
			return schema.Errorf(schema.EntryKey("weapon", i, weapon.Name)+".name", "is that of another action; rename the weapon")
		}
	}
	for i, stage := range c.Stages {
		if err := stage.check(schema.EntryKey("stage", i, stage.Name)); err != nil {
			return err
		}
	}
	network := c.Link()
	return cmp.Or(network.Check(), network.CheckFits("network.command_bytes", network.CommandBytes), network.CheckFlows(c.voice(), c.Stage().seconds()))
}

func (s Stage) check(key string) error {
	const longestHint = 90
	switch {
	case s.Scouts+s.Swarms+s.Carriers+s.Bombers+s.BossHull == 0:
		return schema.Errorf(key, "has no saucers; give it scouts, swarms, carriers, bombers or a boss_hull")
	case float64(s.Scouts+s.Swarms+s.Carriers+s.Bombers) > 5*s.seconds():
		return schema.Errorf(key, "has over 5 formations a second; give it fewer, or a longer duration_s")
	case s.ThreeStars > 0 && s.ThreeStars < s.TwoStars:
		return schema.Errorf(key+".three_stars", "%v is less than two_stars (%v); raise the one or lower the other", s.ThreeStars, s.TwoStars)
	case len([]rune(s.Hint)) > longestHint:
		return schema.Errorf(key+".hint", "is too long for one line; use at most %d characters", longestHint)
	}
	return nil
}

func (s Stage) seconds() float64 { return cmp.Or(s.DurationS, 60) }

// Needs returns what is missing for a key to have any effect, as game.Config.Needs does.
func (c Config) Needs(key string, venue game.Venue) string {
	network := c.Link()
	for i, stage := range c.Stages {
		name, isStages := strings.CutPrefix(key, "stage."+stage.Name+".")
		switch figure := slices.Index(inheritedKeys(), name); {
		case !isStages || venue.Screen:
		case i+1 != c.Invasion.Stage:
			return fmt.Sprint("invasion.stage ", i+1)
		case name == "hint" || name == "slots" || name == "two_stars" || name == "three_stars":
			return "a person who plays"
		case figure >= 0 && *inheritedFigures(&c.Network.Config)[figure] != schema.Inherit():
			return "no network." + name + ", which replaces it"
		case figure >= 0:
			return network.Needs("network."+name, venue)
		case name == "tunnel_ms":
			return schema.Unless(c.Network.Trace == "", "no network.trace, which replaces it")
		}
	}
	switch key {
	case "invasion.drop_stale":
		return schema.Unless(network.Limited(), "something to wait for: a gap, a bitrate or a tunnel")
	case "invasion.move_worth":
		weighs := venue.Screen || slices.Contains([]game.PolicyName{game.Priority, game.Curve, game.Lookahead}, network.Policy)
		return schema.Unless(weighs, "network.policy priority, curve or lookahead")
	case "network.never_drop_ms":
		return "a flow with never_drop, which Invasion does not have"
	}
	return network.Needs(key, venue)
}

func (w WeaponConfig) weapon() weapons.Weapon {
	return weapons.Config{Name: w.Name, Damage: w.Damage, Speed: w.Speed, AoE: w.AoE}.Weapon()
}
