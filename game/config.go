package game

import (
	"cmp"

	"saucerhunt/game/pipeline"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// Config holds every constant of the rules. Speeds, legs and the wait for the
// next saucer are stated for 33 ms ticks, and keep their real-time values under
// another tick.
type Config struct {
	Game     ClockConfig       `toml:"game"`
	Field    FieldConfig       `toml:"field"`
	Saucer   SaucerConfig      `toml:"saucer"`
	Arcade   ArcadeConfig      `toml:"arcade"`
	Network  NetworkConfig     `toml:"network"`
	Netplay  NetplayConfig     `toml:"netplay"`
	Pipeline pipeline.Config   `toml:"pipeline"`
	Weapons  []weapons.Config  `toml:"weapon"`
	Flows    []link.FlowConfig `toml:"flow"`
}

// ClockConfig is the [game] table.
type ClockConfig struct {
	DurationS float64 `toml:"duration_s" range:"0.001,3600" doc:"Length of a game."`
	TickMS    float64 `toml:"tick_ms" range:"1,1000" doc:"One step of the world. A smaller tick refines time and speeds nothing up."`
}

// FieldConfig is the [field] table.
type FieldConfig struct {
	WidthCells float64 `toml:"width_cells" range:"1,10000" doc:"Length of the line along which the saucers fly."`
	ShipXCells float64 `toml:"ship_x_cells" range:"0,10000" doc:"The ship's distance from the left edge."`
	HeightRows float64 `toml:"height_rows" range:"1,1000" doc:"How far above the ship the saucers fly."`
}

// SaucerConfig is the [saucer] table.
type SaucerConfig struct {
	RadiusCells  float64 `toml:"radius_cells" range:"0,10000" doc:"A blast hits within this radius plus the weapon's aoe."`
	MinCruise    float64 `toml:"min_cells_per_tick" range:"0.001,100" doc:"Slowest cruise speed, in cells per 33 ms."`
	MaxCruise    float64 `toml:"max_cells_per_tick" range:"0.001,100" doc:"Fastest cruise speed. Each saucer draws its own between the two."`
	Variation    float64 `toml:"speed_variation" range:"0,1" doc:"Each leg is flown at the cruise speed, give or take up to this share."`
	MinLegTicks  int     `toml:"min_leg_ticks" range:"1,100000" doc:"Shortest leg, in ticks of 33 ms."`
	MaxLegTicks  int     `toml:"max_leg_ticks" range:"1,100000" doc:"Longest leg, in ticks of 33 ms."`
	RespawnTicks int     `toml:"respawn_ticks" range:"1,100000" doc:"Time from one saucer's end to the next one, in ticks of 33 ms."`
	DiesOnHit    bool    `toml:"dies_on_hit" doc:"Whether the first hit destroys a saucer. If not, every bullet can score."`
}

// DefaultConfig returns the standard world on a perfect network, with no weapons.
func DefaultConfig() Config {
	return Config{
		Game:  ClockConfig{DurationS: 90, TickMS: 33},
		Field: FieldConfig{WidthCells: 80, ShipXCells: 40, HeightRows: 20},
		Saucer: SaucerConfig{
			RadiusCells: 3, MinCruise: 0.1, MaxCruise: 2, Variation: 0.55,
			MinLegTicks: 5, MaxLegTicks: 15, RespawnTicks: 15, DiesOnHit: true,
		},
		Arcade:   ArcadeConfig{Waves: 1, SaucersPerWave: 10, MaxMultiplier: 1, HitsPerMultiplier: 3, CentreCells: 1},
		Network:  NetworkConfig{link.DefaultConfig(), FIFO},
		Netplay:  defaultNetplay(),
		Pipeline: pipeline.DefaultConfig(),
	}
}

// fastestCruise keeps weapons.Speed within its range.
const fastestCruise = 100

// check covers each key's range and the constraints between keys.
func (c Config) check() error {
	if len(c.Weapons)+len(c.Flows) == 0 {
		return schema.Errorf("weapon", "there is none; add a [[weapon]] table with name, damage, speed and aoe")
	}
	if len(c.Weapons) > weapons.Limit {
		return schema.Errorf("weapon", "there are %d; keep at most %d", len(c.Weapons), weapons.Limit)
	}
	if err := schema.CheckChanges("", c, DefaultConfig()); err != nil {
		return err
	}
	if err := cmp.Or(c.Network.Check(), c.Network.CheckFlows(c.Flows, c.Game.DurationS)); err != nil {
		return err
	}
	if err := c.Network.CheckFits("network.command_bytes", c.Network.CommandBytes); err != nil && len(c.Weapons) > 0 {
		return err
	}
	for _, weapon := range c.Weapons {
		if kept := weapon.Weapon().Damage.Float(); kept != weapon.Damage {
			return schema.Errorf("weapon."+weapon.Name+".damage", "%v has more than three decimals; use %v", weapon.Damage, kept)
		}
	}
	if fastest := c.Saucer.MaxCruise * (1 + c.Arcade.WaveSpeedup*float64(c.Arcade.Waves-1)); fastest > fastestCruise {
		return schema.Errorf("arcade.wave_speedup", "the last wave would cruise at %.4g cells a tick and the limit is %d; lower it", fastest, fastestCruise)
	}
	for _, pair := range []struct {
		lowKey, highKey string
		low, high       float64
	}{
		{"field.ship_x_cells", "field.width_cells", c.Field.ShipXCells, c.Field.WidthCells},
		{"saucer.min_cells_per_tick", "saucer.max_cells_per_tick", c.Saucer.MinCruise, c.Saucer.MaxCruise},
		{"saucer.min_leg_ticks", "saucer.max_leg_ticks", float64(c.Saucer.MinLegTicks), float64(c.Saucer.MaxLegTicks)},
	} {
		if pair.low > pair.high {
			return schema.Errorf(pair.lowKey, "%v is more than %s (%v); lower the one or raise the other", pair.low, pair.highKey, pair.high)
		}
	}
	return nil
}
