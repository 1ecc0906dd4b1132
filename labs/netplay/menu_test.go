package netplay

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/labs/netplay/internal/protocol"
)

func menuWith(t *testing.T, overrides ...string) Menu {
	t.Helper()
	config, err := configs.Load(DefaultRangeConfig(), "range", overrides...)
	if err != nil {
		t.Fatal(err)
	}
	g, err := NewRange(config)
	if err != nil {
		t.Fatal(err)
	}
	return NewMenu(g, g, g)
}

// A flakyServer gives out its text, but loses every other answer and repeats the rest.
type flakyServer struct {
	text      string
	questions int
	answers   chan []byte
}

func (s *flakyServer) dial(context.Context) (Conn, error) {
	s.answers = make(chan []byte, 100)
	return s, nil
}

func (s *flakyServer) Send(packet []byte) {
	var answer protocol.Message = &protocol.Challenge{Key: 5}
	if _, m, _ := new(protocol.Codec).Decode(packet); m != nil {
		if ask, ok := m.(*protocol.Ask); ok {
			answer = &protocol.Part{Offset: ask.Offset, Total: len(s.text), Text: s.text[ask.Offset:min(len(s.text), ask.Offset+protocol.PartSize)]}
		}
	}
	s.questions++
	for range 2 * (1 - s.questions%2) {
		s.answers <- new(protocol.Codec).Encode(0, answer)
	}
}

func (s *flakyServer) Receive() ([]byte, error) {
	if packet, open := <-s.answers; open {
		return packet, nil
	}
	return nil, errors.New("closed")
}

func (s *flakyServer) Close() { close(s.answers) }

func TestFetchingAMenu(t *testing.T) {
	want := menuWith(t, "range.target_px=33.5", "network.link=4g")
	synctest.Test(t, func(t *testing.T) {
		got, err := FetchMenu(t.Context(), (&flakyServer{text: want.Text()}).dial)
		if err != nil || got.Digest() != want.Digest() || got.Games[2].Range.Config != want.Games[2].Range.Config || len(want.Text()) < 2*protocol.PartSize {
			t.Errorf("got %+v and %v", got, err)
		}
		for text, want := range map[string]string{
			"[]": "offers no game", "[null]": "cannot play", `[{"config": ["[range]", "colour = 1"]}]`: "range.colour: unknown key", strings.Repeat(" ", 2<<20): "limit of 1024 KiB",
		} {
			if _, err := FetchMenu(t.Context(), (&flakyServer{text: text}).dial); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	})
}

func TestAChosenLatencyKeepsTheRestOfTheLink(t *testing.T) {
	g, err := menuWith(t, "network.link=4g").Resolve(Choice{Compensation: game.Both, Latency: 50 * time.Millisecond})
	if network := g.Network.Effective(); err != nil || network.LatencyMS != 50 || network.JitterMS != 16 || network.Loss != 0.04 {
		t.Errorf("got %+v and %v", network, err)
	}
}

func TestATracesPathStaysOnTheServer(t *testing.T) {
	path := filepath.Join(t.TempDir(), "private.csv")
	if err := os.WriteFile(path, []byte("rtt_ms\n70\n80.125\n90\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	menu := menuWith(t, fmt.Sprint("network.trace=", path))
	clients, err := ParseMenu(menu.Text())
	if err != nil || strings.Contains(menu.Text(), "private") {
		t.Fatalf("got %s and %v", menu.Text(), err)
	}
	// The client's default is then the server's, which follows the trace.
	if g, err := menu.Resolve(clients.Default(0)); err != nil || g.Network.Recording == nil {
		t.Errorf("got %+v and %v", g.Network, err)
	}
}
