package host_test

import (
	"testing"
	"time"

	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/host"
	"saucerhunt/labs/netplay/internal/referee"
)

func onClick(t *testing.T, overrides ...string) (*net, netplay.Choice) {
	menu := rangeMenu(t, append(overrides, "netplay.players_choose=false", "game.duration_s=2")...)
	choice := menu.Default(0)
	choice.OnClick = true
	return newNet(t, host.Options{Menu: menu}), choice
}

func TestAClickStartsAGameOnALossyLink(t *testing.T) {
	n, choice := onClick(t, "network.loss=0.2")
	for range 20 {
		n.join(choice)
	}
	n.run(30 * time.Second)
	for _, p := range n.players {
		if !p.status().AwaitsClick {
			t.Fatalf("before the click: %+v", p.status())
		}
		p.Start(p.time())
	}
	n.run(10 * time.Second)
	for _, log := range n.logs {
		if log.Ending != referee.Finished || log.Score().Shots == 0 || log.Verify() != nil {
			t.Errorf("got %q, %+v and %v", log.Ending, log.Score(), log.Verify())
		}
	}
	if len(n.logs) != len(n.players) {
		t.Errorf("%d games have ended", len(n.logs))
	}
}

func TestASeatIsNotKeptForEver(t *testing.T) {
	n, choice := onClick(t)
	p := n.join(choice)
	if n.until(n.now + 9*time.Minute); !p.status().AwaitsClick {
		t.Fatalf("got %+v", p.status())
	}
	if n.until(n.now + 2*time.Minute); n.host.Games() > 0 || p.status().Err.Error() != "the game was not started in time" {
		t.Errorf("got %+v", p.status())
	}
}
