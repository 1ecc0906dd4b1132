package replay_test

import (
	"context"
	"fmt"
	"log"

	"saucerhunt/replay"
)

func Example() {
	recorded, err := replay.Load("testdata/arcade-v1.json")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(recorded.Points.Float(), recorded.Verify(context.Background()))
	// Output:
	// 430 <nil>
}
