package main

import (
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"time"

	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
)

// A message starts with its flow, its size and the microsecond at which it was made. The rest is padding.
const headerBytes = 1 + 2 + 4

func encode(flow, size int, made time.Duration) []byte {
	message := make([]byte, max(size, headerBytes))
	message[0] = byte(flow)
	binary.LittleEndian.PutUint16(message[1:], uint16(len(message)))
	binary.LittleEndian.PutUint32(message[3:], uint32(made.Microseconds()))
	return message
}

// runClient is the game's main loop. In place of a player, it has the messages of the simulator's first game.
func runClient(network io.Writer, options uplink.Options, flows []link.FlowConfig, start time.Time, length, frame time.Duration) error {
	nextInput, stop := iter.Pull(link.MessagesOf(flows, 1, 1))
	defer stop()
	input, _ := nextInput()

	queue, frames := uplink.New[[]byte](options), time.NewTicker(frame)
	defer frames.Stop()
	for ; time.Since(start) < length; <-frames.C {
		now := time.Since(start)
		for ; input.At <= now; input, _ = nextInput() {
			flow, known := options.Flow(flows[input.Flow].Name)
			if !known {
				return fmt.Errorf("the uplink's file has no flow named %s", flows[input.Flow].Name)
			}
			message := encode(input.Flow, input.Size, input.At) // its age counts from the press, and not from the frame that reads it
			if _, err := queue.Push(input.At, uplink.Command[[]byte]{Flow: flow, Payload: message, Size: len(message)}); err != nil {
				return err
			}
		}
		if err := send(network, queue, now); err != nil {
			return err
		}
	}
	return nil
}

// send writes each packet that is due as one datagram.
func send(network io.Writer, queue *uplink.Queue[[]byte], now time.Duration) error {
	for packet, ok := queue.SendPacket(now); ok; packet, ok = queue.SendPacket(now) {
		var datagram []byte
		for _, departure := range packet {
			if !departure.Dropped {
				datagram = append(datagram, departure.Payload...)
			}
		}
		if datagram == nil {
			continue
		}
		if _, err := network.Write(datagram); err != nil {
			return err
		}
	}
	return nil
}
