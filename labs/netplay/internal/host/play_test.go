package host_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/host"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/labs/netplay/internal/referee"
	"saucerhunt/weapons"
)

func TestAShotCountsExactlyOnce(t *testing.T) {
	for seed := range uint64(20) {
		menu := rangeMenu(t, "netplay.compensation=timewarp", "range.miss_penalty=7")
		if seed%2 == 0 {
			menu = huntMenu(t, "salvo", "network.repeats=1", "netplay.compensation=both")
		}
		n := newNet(t, host.Options{Menu: menu, MaxStall: time.Minute}) // a path this bad has stalls
		p := n.join(menu.Default(0))
		random, sent := rand.New(rand.NewPCG(seed, 0)), map[int]bool{}
		p.path = func(m protocol.Message, _ bool) (delays []time.Duration) {
			if input, ok := m.(*protocol.Input); ok {
				for _, command := range input.Commands {
					sent[command.Number] = true
				}
			}
			for range []int{0, 1, 1, 3}[random.IntN(4)] {
				delays = append(delays, time.Duration(random.IntN(200))*ms)
			}
			return delays
		}
		// The last shots have time to land.
		pilot := p.act
		p.act = func(c *netplay.Client, now time.Duration) {
			if c.Status(now).Clock < c.Game().Length()-4*time.Second {
				pilot(c, now)
			}
		}
		if got := n.finish().Score(); got.Shots != len(sent) || len(sent) < 10 || got != p.Score() || p.status().Err != nil {
			t.Errorf("seed %d: %d commands were sent; the server has %+v, and the client %+v and %v", seed, len(sent), got, p.Score(), p.status().Err)
		}
	}
}

// oneGun has steady saucers, and a direct hit or nothing.
func oneGun(t *testing.T, overrides ...string) netplay.Menu {
	return huntMenu(t, "impact", append([]string{
		"saucer.min_cells_per_tick=1", "saucer.max_cells_per_tick=1", "saucer.speed_variation=0", "saucer.radius_cells=2", "weapon.shot.aoe=0",
	}, overrides...)...)
}

func TestSaucerHuntAt300ms(t *testing.T) {
	// The fast bullet explodes before its command has arrived, and the slow one well after.
	for _, speed := range []string{"weapon.shot.speed=10", "weapon.shot.speed=1"} {
		for compensation, hits := range map[string]bool{"none": false, "prediction": true, "timewarp": true, "both": true} {
			n, p := alone(t, oneGun(t, speed, "network.latency_ms=300", "netplay.compensation="+compensation))
			score := n.finish().Score()
			if score.Shots < 8 || hits && score.Hits != score.Shots || !hits && score.Hits > 0 {
				t.Errorf("%s, %s: %+v", speed, compensation, score)
			}
			picture := p.Hunt().Look(p.time())
			if record := picture.Record(); record.Points != score.Points || !hits && picture.MissedBy(&record.Shots[0]) < 150*ms {
				t.Errorf("%s, %s: the client has %v points, and a first shot late by %v", speed, compensation, record.Points, picture.MissedBy(&record.Shots[0]))
			}
		}
	}
}

func TestCommandsLeaveThroughTheUplinkAndItsWaitIsNotRewound(t *testing.T) {
	n, p := alone(t, huntMenu(t, "salvo", "network.policy=strict", "network.gap_ms=99", "network.latency_ms=300", "netplay.compensation=timewarp"))
	var sentAt []time.Duration
	var commands []protocol.Command
	p.path = func(m protocol.Message, _ bool) []time.Duration {
		if input, ok := m.(*protocol.Input); ok && len(input.Commands) == 1 && input.Commands[0].Number == len(commands) {
			sentAt, commands = append(sentAt, n.now), append(commands, input.Commands[0])
		}
		return []time.Duration{0}
	}
	guns := p.Game().Hunt.Config.Weapons
	p.act = func(c *netplay.Client, now time.Duration) {
		c.Hunt().Look(now)
		for id := 0; id < len(guns) && len(commands) == 0; id++ {
			c.Hunt().Fire(now, weapons.ID(id))
		}
	}
	arrivals := n.finish().Recording().Arrivals
	if len(commands) != len(guns) || len(arrivals) != len(guns) {
		t.Fatalf("%d commands and %d arrivals for %d weapons", len(commands), len(arrivals), len(guns))
	}
	for i := 1; i < len(commands); i++ {
		if sentAt[i]-sentAt[i-1] != 99*ms || guns[commands[i].Weapon].Damage > guns[commands[i-1].Weapon].Damage || arrivals[i].Launch-arrivals[i-1].Launch != 3 {
			t.Errorf("%+v came %v after %+v", arrivals[i], sentAt[i]-sentAt[i-1], arrivals[i-1])
		}
	}
}

func TestBackgroundFlowsHoldCommandsBack(t *testing.T) {
	n, p := alone(t, huntMenu(t, "crowded"))
	n.finish()
	record := p.Hunt().Look(p.time()).Record()
	if record.Flows[0].Sent < 100 || !slices.ContainsFunc(record.Shots, func(s game.Shot) bool { return s.Wait > 0 }) {
		t.Errorf("got the flows %+v", record.Flows)
	}
}

func TestWhenOneSideVanishes(t *testing.T) {
	n, p := alone(t, rangeMenu(t))
	n.run(8 * time.Second)
	p.path = func(protocol.Message, bool) []time.Duration { return nil }
	if n.run(4 * time.Second); n.host.Games() != 1 || p.status().Phase != netplay.Playing {
		t.Fatal("the game was given up too soon")
	}
	if n.run(3 * time.Second); n.host.Games() != 0 || p.status().Phase != netplay.Ended {
		t.Fatal("the game goes on")
	}
	if log, err := n.finish(), p.status().Err; log.Ending != "the client vanished" || log.Score().Shots == 0 || err.Error() != "the server has stopped answering" {
		t.Errorf("the log says %q and %+v, and the client %v", log.Ending, log.Score(), err)
	}
}

func TestShutdownTellsEachClientAndKeepsEachLog(t *testing.T) {
	menu := rangeMenu(t)
	n := newNet(t, host.Options{Menu: menu})
	for range 3 {
		n.join(menu.Default(0))
	}
	n.run(8 * time.Second)
	n.host.Close()
	n.finish()
	for i, p := range n.players {
		if err := p.status().Err; len(n.logs) != 3 || n.logs[i].Score().Shots == 0 || err == nil || err.Error() != "the server has shut down" {
			t.Fatalf("%d logs, and the client says %v", len(n.logs), err)
		}
	}
}

func TestLossIsNotTakenForVanishing(t *testing.T) {
	menu := rangeMenu(t, "network.loss=0.2", "netplay.timeout_s=3")
	n := newNet(t, host.Options{Menu: menu})
	for range 30 {
		n.join(menu.Default(0)).act = func(*netplay.Client, time.Duration) {}
	}
	n.finish()
	if i := slices.IndexFunc(n.logs, func(log referee.Log) bool { return log.Ending != referee.Finished }); i >= 0 || len(n.logs) != 30 {
		t.Errorf("of %d games, number %d ended early", len(n.logs), i+1)
	}
}

func TestAClientKeepsUpWithManyEventsAtALongLatency(t *testing.T) {
	n, p := alone(t, huntMenu(t, "salvo", "saucer.respawn_ticks=1", "saucer.max_cells_per_tick=30", "network.latency_ms=4000"))
	if log := n.finish(); log.Ending != referee.Finished || p.status().Err != nil || p.Score() != log.Score() {
		t.Errorf("the server has %q and %+v, and the client %v and %+v", log.Ending, log.Score(), p.status().Err, p.Score())
	}
}

func TestAClientThatWasSuspendedDoesNotBlameTheServer(t *testing.T) {
	n, p := alone(t, rangeMenu(t))
	n.run(5 * time.Second)
	if p.Advance(p.time() + time.Minute); p.status().Err.Error() != "this program was suspended for too long" {
		t.Errorf("got %v", p.status().Err)
	}
}

func TestAClientsFlowsFollowTheGamesSeed(t *testing.T) {
	menu := huntMenu(t, "crowded", "game.duration_s=5", "flow.chat.interval_ms=50")
	flows := func(skippedGames int) string {
		n := newNet(t, host.Options{Menu: menu})
		for range skippedGames {
			n.join(menu.Default(0))
		}
		p := n.join(menu.Default(0))
		n.run(20 * time.Second)
		return fmt.Sprint(p.Hunt().Look(n.now - p.born).Record().Flows)
	}
	if first, again, second := flows(0), flows(0), flows(1); first != again || first == second {
		t.Errorf("one game gave %s and %s, and another %s", first, again, second)
	}
}

func TestLookaheadBeatsPriorityOnAServer(t *testing.T) {
	for _, compensation := range []string{"none", "prediction", "timewarp"} {
		points := map[string]weapons.Points{}
		for _, policy := range []string{"priority", "lookahead"} {
			n, _ := alone(t, huntMenu(t, "salvo", "network.policy="+policy, "netplay.compensation="+compensation))
			points[policy] = n.finish().Score().Points
		}
		t.Log(compensation, points)
		if points["lookahead"] <= points["priority"] {
			t.Errorf("under %s: %v", compensation, points)
		}
	}
}
