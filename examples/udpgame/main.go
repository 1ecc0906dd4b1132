// Udpgame is another game's client, sending its actions through an uplink in
// real time, to a server of its own on loopback. It reads the JSON of
// 'saucerhunt fit' from standard input.
package main

import (
	"fmt"
	"log"
	"net"
	"os"
	"time"

	"saucerhunt/uplink"
)

// The game's actions, which are its flows.
const (
	build uplink.Flow = iota
	dodge
	snipe
)

func nameOf(action uplink.Flow) string {
	return [...]string{build: "build", dodge: "dodge", snipe: "snipe"}[action]
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	fits, err := uplink.ReadFits(os.Stdin, time.Millisecond)
	if err != nil {
		return err
	}
	forecast := uplink.Forecast{Latency: 30 * time.Millisecond} // as the game's pings measure it
	for action := range snipe + 1 {
		fit, found := fits[nameOf(action)]
		if !found {
			return fmt.Errorf("the fits have no group named %s", nameOf(action))
		}
		forecast.Curves = append(forecast.Curves, fit.Curve)
	}
	queue := uplink.New[uplink.Flow](uplink.Options{
		Gap:       50 * time.Millisecond,
		PerPacket: 2,
		Policy:    uplink.LongestWait(uplink.BestOrder(forecast), time.Second),
	})

	server, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return err
	}
	defer server.Close()
	client, err := net.Dial("udp", server.LocalAddr().String())
	if err != nil {
		return err
	}
	defer client.Close()

	// The player does all this in one frame.
	pressed := []uplink.Flow{build, build, dodge, dodge, snipe, snipe}
	served := make(chan error, 1)
	go func() { served <- serve(server) }()
	if err := play(client, queue, pressed); err != nil {
		return err
	}
	return <-served
}

// play is the client's main loop. The queue has no clock of its own, so each frame tells it the time.
func play(conn net.Conn, queue *uplink.Queue[uplink.Flow], pressed []uplink.Flow) error {
	start, frames := time.Now(), time.NewTicker(time.Second/120)
	defer frames.Stop()
	var datagram []byte
	for ; ; <-frames.C {
		now := time.Since(start)
		for _, action := range pressed {
			queue.Enqueue(now, uplink.Command[uplink.Flow]{Flow: action, Payload: action})
		}
		pressed = nil

		for packet, ok := queue.SendPacket(now); ok; packet, ok = queue.SendPacket(now) {
			datagram = datagram[:0]
			for _, departure := range packet {
				if !departure.Dropped {
					datagram = append(datagram, byte(departure.Payload))
				}
			}
			if len(datagram) == 0 {
				continue
			}
			if _, err := conn.Write(datagram); err != nil {
				return err
			}
		}
		if _, waiting := queue.Due(); !waiting {
			_, err := conn.Write(nil) // goodbye
			return err
		}
	}
}

// serve prints what arrives, until an empty datagram does.
func serve(conn net.Conn) error {
	start, buffer := time.Now(), make([]byte, 1500)
	if err := conn.SetReadDeadline(start.Add(30 * time.Second)); err != nil {
		return err
	}
	for {
		n, err := conn.Read(buffer)
		if err != nil || n == 0 {
			return err
		}
		fmt.Printf("%3d ms:", time.Since(start).Milliseconds())
		for _, action := range buffer[:n] {
			fmt.Print(" ", nameOf(min(uplink.Flow(action), snipe)))
		}
		fmt.Println()
	}
}
