package main

import (
	"encoding/binary"
	"errors"
	"net"
	"os"
	"time"

	"saucerhunt/uplink/link"
)

// serve adds up each flow's worth, by each message's age, until the connection's deadline.
func serve(conn net.Conn, flows []link.FlowConfig, start time.Time) ([]float64, error) {
	worth, buffer := make([]float64, len(flows)), make([]byte, 1<<16)
	for {
		n, err := conn.Read(buffer)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			return worth, nil
		} else if err != nil {
			return nil, err
		}
		now := time.Since(start)
		for rest := buffer[:n]; len(rest) >= headerBytes; {
			flow, size := int(rest[0]), int(binary.LittleEndian.Uint16(rest[1:]))
			made := time.Duration(binary.LittleEndian.Uint32(rest[3:])) * time.Microsecond
			if flow >= len(flows) || size < headerBytes || size > len(rest) {
				break // it is not from our client
			}
			worth[flow] += float64(flows[flow].Curve().At(now-made)) / float64(link.ImpactsPerPoint)
			rest = rest[size:]
		}
	}
}
