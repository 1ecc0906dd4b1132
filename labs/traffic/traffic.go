// Package traffic predicts a game's network load from packet captures, by the model of Branch and
// Armitage's "Towards a General Model of First Person Shooter Game Traffic", and tests that model on them.
package traffic

import (
	"context"
	"errors"
	"fmt"
	"io"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/traffic/internal/capture"
	"saucerhunt/labs/traffic/internal/model"
	"saucerhunt/labs/traffic/internal/summary"
	"saucerhunt/results/present"
	"saucerhunt/results/report"
	"saucerhunt/results/table"
)

// MaxPlayers is the largest game that can be described or forecast.
const MaxPlayers = 1000

// A Server identifies the game's server in a capture, by its address, its port or both.
type Server struct{ server capture.Server }

// ParseServer reads ADDRESS:PORT, ADDRESS or PORT.
func ParseServer(text string) (Server, error) {
	server, err := capture.ParseServer(text)
	return Server{server}, err
}

// A Capture is the game in one file.
type Capture struct {
	// Name is the file's, for reports.
	Name string
	// Players counts bots, and clients that the capture does not show. 0 leaves it to Fit.
	Players int

	capture *capture.Capture
}

// Duplicates says what to do with identical packets that could be either the capture's copies or the game's own repeats.
type Duplicates = capture.Duplicates

// RefuseDuplicates makes Read fail on such packets. The other choices are "drop" and "keep".
// None affects packets that are certainly copies, or certainly repeats.
const RefuseDuplicates = capture.RefuseDuplicates

// ReadOptions settle what a file leaves in doubt. With the zero value, Read refuses such a file.
type ReadOptions struct {
	// Servers, if there are any, include the game's.
	Servers    []Server
	Duplicates Duplicates
	// Dropped, if it is set, is how many of the game's packets the capture missed.
	Dropped *int
}

// Read finds the game in a pcap or pcapng file, which may be gzipped. It reads the file
// two or three times, and holds little of it. Its errors leave the file for the caller to name.
func Read(ctx context.Context, name string, file io.ReadSeeker, options ReadOptions) (Capture, error) {
	servers := lists.Each(options.Servers, func(s Server) capture.Server { return s.server })
	c, err := capture.Read(ctx, file, capture.Options{Servers: servers, Duplicates: options.Duplicates, Dropped: options.Dropped})
	return Capture{Name: name, capture: c}, err
}

// Warnings say what could not be read, or was allowed for.
func (c Capture) Warnings() []string { return c.capture.Warnings }

// Options overrides what Fit would estimate.
type Options struct {
	ToServer, ToClient Sizes
	// Seed picks the bootstrap's resamples.
	Seed uint64
}

// Sizes are bytes of UDP payload in one direction. One that is nil is estimated.
type Sizes struct {
	// Header is the fixed part of every packet.
	Header *int
	// KeepAlive is the size of the longest keep-alive packet, or 0 if there are none.
	KeepAlive *int
}

// A Model is what some captures of one game say of it.
type Model struct {
	games []model.Game
	model *model.Model
	notes []string
}

// Fit fits the model to the two-player games, and tests it on all. A capture with no number of players
// has as many as it has clients at once. One client does not show the size of a game, so that capture is left out.
func Fit(ctx context.Context, captures []Capture, options Options) (Model, error) {
	if len(captures) == 0 {
		return Model{}, errors.New("there is no capture")
	}
	var m Model
	var counted, unknown []string
	label := table.Labeller(lists.Each(captures, func(c Capture) string { return c.Name })...)
	for _, c := range captures {
		g, clients := model.Game{File: c.Name, Players: c.Players, Capture: c.capture}, c.capture.AtOnce
		switch {
		case c.Players < 0 || c.Players > MaxPlayers:
			return Model{}, fmt.Errorf("%s: a game has from 1 to %s players", c.Name, present.Count(MaxPlayers))
		case c.Players > 0 && c.Players < clients:
			m.notes = append(m.notes, fmt.Sprintf("%s has %d clients at once, which is more than its %s.", label(c.Name), clients, present.Counted(c.Players, "player")))
		case c.Players > 0:
		case clients > 1 && clients <= MaxPlayers:
			g.Players = clients
			counted = append(counted, label(c.Name))
		default:
			unknown = append(unknown, label(c.Name))
		}
		m.games = append(m.games, g)
	}
	if counted != nil {
		m.notes = append(m.notes, fmt.Sprintf("The players of %s are taken to be the clients in view. "+
			"If there were bots or others, give the number with --captured.", prose.FirstFew(counted)))
	}
	if unknown != nil {
		m.notes = append(m.notes, fmt.Sprintf("The model leaves out %s, for want of the number of players. Give each file's with --captured, as in --captured %s.",
			prose.FirstFew(unknown), prose.Either(len(captures) == 1, "2", "2,4,8")))
	}
	var err error
	m.model, err = model.Fit(ctx, m.games, model.Options{ToServer: model.Given(options.ToServer), ToClient: model.Given(options.ToClient), Seed: options.Seed})
	return m, err
}

// Report gives the captures, the model's test, and a forecast for each number of players, which must be from 1 to MaxPlayers.
func (m Model) Report(players []int, mtu int) report.Report {
	return summary.Of(m.games, m.model, players, mtu, m.notes)
}
