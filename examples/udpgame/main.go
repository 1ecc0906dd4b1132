// Udpgame is another game's client and server. The client sends the messages of the preset shooter over
// loopback, through the uplink that 'saucerhunt export' has written. The server measures what they are worth.
//
//	saucerhunt export shooter --policy lookahead > uplink.json
//	go run ./udpgame -seconds 30 uplink.json
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"os"
	"time"

	"saucerhunt/configs"
	"saucerhunt/headless/messages"
	"saucerhunt/uplink"
)

func main() {
	seconds := flag.Float64("seconds", 30, "length of the game")
	flag.Parse()
	if err := run(flag.Arg(0), *seconds); err != nil {
		log.Fatal(err)
	}
}

func run(path string, seconds float64) error {
	if path == "" {
		return errors.New("name the file that 'saucerhunt export shooter' has written")
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	options, err := uplink.Load(file)
	if err != nil {
		return err
	}
	config, err := configs.Load(messages.DefaultConfig(), "shooter", fmt.Sprint("game.duration_s=", seconds))
	if err != nil {
		return err
	}
	worth, err := playOnLoopback(options, config)
	if err != nil {
		return err
	}
	for i, flow := range config.Flows {
		fmt.Printf("%-8s %8.1f\n", flow.Name, worth[i])
	}
	fmt.Printf("%-8s %8.1f\n", "total", sum(worth))
	return nil
}

func playOnLoopback(options uplink.Options, config messages.Config) ([]float64, error) {
	server, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	defer server.Close()
	client, err := net.Dial("udp", server.LocalAddr().String())
	if err != nil {
		return nil, err
	}
	defer client.Close()
	return play(client, server, options, config, time.Second/60)
}

// play returns each flow's worth, as the server has measured it. Both ends share a clock, so a message's age is known.
func play(client, server net.Conn, options uplink.Options, config messages.Config, frame time.Duration) ([]float64, error) {
	start, latency := time.Now(), time.Duration(config.Network.LatencyMS*float64(time.Millisecond))
	length := time.Duration(config.Game.DurationS * float64(time.Second))
	if err := server.SetReadDeadline(start.Add(length + latency + time.Second)); err != nil {
		return nil, err
	}
	played := make(chan error, 1)
	go func() {
		network := newSlowPath(client, latency)
		played <- errors.Join(runClient(network, options, config.Flows, start, length, frame), network.Close())
	}()
	worth, err := serve(server, config.Flows, start)
	return worth, errors.Join(err, <-played)
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}
