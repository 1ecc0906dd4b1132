package traffic_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"time"

	"saucerhunt/labs/traffic"
)

func Example() {
	var file bytes.Buffer
	_, err := traffic.Quake3(2).Write(context.Background(), &file, time.Minute, 1)
	if err != nil {
		log.Fatal(err)
	}
	captured, err := traffic.Read(context.Background(), "two players", bytes.NewReader(file.Bytes()), traffic.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	uplink := captured.Uplink()
	fmt.Println(uplink.PayloadBytes, "bytes every", uplink.GapMS(), "ms")
	// Output:
	// 31 bytes every 20 ms
}
