package bot

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// This file has what a program is sent. Fields may be added, and none may change within a protocol. No list is ever null.

const protocol = 1

type startMessage struct {
	Type     string `json:"type"`
	Protocol int    `json:"protocol"`
	Role     string `json:"role"`
	Game     int    `json:"game"`
	Seed     int64  `json:"seed"`

	Ticks             game.Tick `json:"ticks"`
	TickMS            float64   `json:"tick_ms"`
	LatencyMS         float64   `json:"latency_ms"`
	GapMS             float64   `json:"gap_ms"`
	JitterMS          float64   `json:"jitter_ms"`
	Loss              float64   `json:"loss"`
	BurstLoss         float64   `json:"burst_loss"`
	BitrateKbps       float64   `json:"bitrate_kbps"`
	HeaderBytes       int       `json:"header_bytes"`
	CommandBytes      int       `json:"command_bytes"`
	PipelineMS        float64   `json:"pipeline_ms"`
	CommandsPerPacket int       `json:"commands_per_packet"`
	DiesOnHit         bool      `json:"dies_on_hit"`
	MaxMultiplier     int       `json:"max_multiplier"`
	HitsPerMultiplier int       `json:"hits_per_multiplier"`

	Weapons []weapon `json:"weapons"`
	Flows   []flow   `json:"flows"`
}

type weapon struct {
	Name        string    `json:"name"`
	Damage      float64   `json:"damage"`
	Speed       float64   `json:"speed"`
	AoE         float64   `json:"aoe"`
	FlightTicks game.Tick `json:"flight_ticks"`
	Reach       float64   `json:"reach"`
}

type flow struct {
	Name             string  `json:"name"`
	SizeBytes        int     `json:"size_bytes"`
	Impact           float64 `json:"impact"`
	WorthlessAfterMS float64 `json:"worthless_after_ms"`
	MaxSizeBytes     int     `json:"max_size_bytes"`
	Rank             float64 `json:"rank"`
	LatestOnly       bool    `json:"latest_only"`
	NeverDrop        bool    `json:"never_drop"`
	// Worth has the corners of its curve: each a delay in ms, and a message's worth then.
	Worth [][2]float64 `json:"worth"`
}

func startOf(role string, config game.Config, rules *game.Rules) startMessage {
	network := config.Network.Effective()
	start := startMessage{
		Type: "start", Protocol: protocol, Role: role, Ticks: rules.Ticks(), TickMS: config.Game.TickMS,
		LatencyMS: network.LatencyMS, GapMS: network.GapMS, JitterMS: network.JitterMS, Loss: network.Loss, BurstLoss: network.BurstLoss,
		BitrateKbps: network.BitrateKbps, HeaderBytes: network.HeaderBytes, CommandBytes: network.CommandBytes,
		PipelineMS: numeric.Millis(config.Pipeline.Delay()), CommandsPerPacket: max(1, network.CommandsPerPacket),
		DiesOnHit: config.Saucer.DiesOnHit, MaxMultiplier: config.Arcade.MaxMultiplier, HitsPerMultiplier: config.Arcade.HitsPerMultiplier,
		Weapons: []weapon{}, Flows: []flow{},
	}
	for i, w := range config.Weapons {
		id := weapons.ID(i)
		start.Weapons = append(start.Weapons, weapon{w.Name, w.Damage, w.Speed, w.AoE, rules.FlightTicks(id), rules.Reach(id).Cells()})
	}
	for _, f := range config.Flows {
		worth := lists.Each(f.Curve(), func(p uplink.Point) [2]float64 {
			return [2]float64{numeric.Millis(p.Delay), float64(p.Impact) / float64(link.ImpactsPerPoint)}
		})
		start.Flows = append(start.Flows, flow{f.Name, f.SizeBytes, f.Impact, numeric.Millis(f.Life()), f.LargestBytes(), f.Rank, f.LatestOnly, f.NeverDrop, worth})
	}
	return start
}

// seedOf returns a seed for the program's own random numbers. It fits any language's integers, and does not give away the saucers' flights.
func seedOf(id game.ID) int64 {
	draw, _ := chance.OfGame(id.Seed, id.Number).OfSaucer(0, chance.Bot).Pair(0)
	return draw.In(chance.Range(0, 1<<31-1))
}

// A sight is what both an act and a choose message hold.
type sight struct {
	Type   string    `json:"type"`
	Tick   game.Tick `json:"tick"`
	Saucer *saucer   `json:"saucer"`
	// Ready is no list of weapons.ID, which JSON would write as Base64.
	Ready    []int          `json:"ready"`
	Points   float64        `json:"points"`
	Streak   int            `json:"streak"`
	UnderWay []sentCommand  `json:"under_way"`
	Outcomes []endedCommand `json:"outcomes"`
}

type actMessage struct {
	sight
	Waiting    []waitingCommand `json:"waiting"`
	LinkBusyMS float64          `json:"link_busy_ms"`
}

type chooseMessage struct {
	sight
	Waiting []waitingCommand `json:"waiting"`
	Room    int              `json:"room"`
}

type endMessage struct {
	Type     string         `json:"type"`
	Points   float64        `json:"points"`
	Outcomes []endedCommand `json:"outcomes"`
}

type saucer struct {
	Number   int       `json:"number"`
	Distance float64   `json:"distance"`
	Speed    float64   `json:"speed"`
	Tell     game.Tell `json:"tell"`
}

// A waitingCommand has a Weapon and a Saucer, or else a Flow.
type waitingCommand struct {
	Weapon   *int    `json:"weapon"`
	Saucer   *int    `json:"saucer"`
	Flow     *int    `json:"flow,omitempty"`
	WaitedMS float64 `json:"waited_ms"`
}

type sentCommand struct {
	Weapon    weapons.ID `json:"weapon"`
	Saucer    int        `json:"saucer"`
	SentMSAgo float64    `json:"sent_ms_ago"`
}

type endedCommand struct {
	Weapon  weapons.ID `json:"weapon"`
	Saucer  int        `json:"saucer"`
	Outcome string     `json:"outcome"`
	Points  float64    `json:"points"`
}

func (c *conversation) sightOf(kind string, view game.View, now time.Duration) sight {
	s := sight{
		Type: kind, Tick: view.Now, Ready: []int{}, Points: c.progress.Points.Float(), Streak: c.progress.Streak,
		UnderWay: []sentCommand{}, Outcomes: c.newOutcomes(),
	}
	if seen, inSight := view.Saucer(); inSight && view.WeaponCount > 0 { // flows alone have no use for one
		s.Saucer = &saucer{seen.Number, seen.ShortOfShip.Cells(), seen.Speed.Over(c.rules.Time(1)).Cells(), seen.Tell}
	}
	for id := range view.WeaponCount {
		if view.Loaded.Has(weapons.ID(id)) {
			s.Ready = append(s.Ready, id)
		}
	}
	for _, shot := range c.progress.Open {
		if shot.Outcome == game.Sent {
			s.UnderWay = append(s.UnderWay, sentCommand{shot.Weapon, shot.Saucer, millisBetween(shot.Since, now)})
		}
	}
	return s
}

func millisBetween(from, to time.Duration) float64 { return numeric.Millis(max(0, to-from)) }

// newOutcomes returns those that the program has not been told.
func (c *conversation) newOutcomes() []endedCommand {
	names := [...]string{game.Hit: "hit", game.Miss: "miss", game.Beaten: "beaten", game.Lost: "lost"}
	outcomes := []endedCommand{}
	for _, shot := range c.progress.Ended[c.told:] {
		name := names[shot.Outcome]
		if shot.Dropped {
			name = "dropped"
		}
		outcomes = append(outcomes, endedCommand{shot.Weapon, shot.Saucer, name, shot.Points.Float()})
	}
	c.told = len(c.progress.Ended)
	return outcomes
}
