package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"saucerhunt/internal/testkit"
)

type botMessage struct {
	Type    string
	Game    int
	Tick    int
	Weapons []struct {
		FlightTicks float64 `json:"flight_ticks"`
	}
	Saucer *struct{ Distance, Speed float64 }
	Ready  []int
}

// testBot is a program that fires as the ideal player does, and sends as FIFO does, but for what its argument says,
// or $HOW if that is "told". It adds its process's id to any file that $PIDS names.
func testBot() {
	how := os.Args[1]
	if how == "told" {
		how = os.Getenv("HOW")
	}
	if path := os.Getenv("PIDS"); path != "" {
		file := testkit.Must(os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600))
		testkit.Must(fmt.Fprintln(file, os.Getpid()))
	}
	var start botMessage
	games := 0
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var m botMessage
		testkit.Succeed(json.Unmarshal(lines.Bytes(), &m))
		answer := map[string]any{"unknown": true}
		switch m.Type {
		case "start":
			start, games = m, games+1
		case "choose":
			answer[map[bool]string{false: "send", true: "drop"}[how == "dropper"]] = 0
		case "act":
			extra := map[string]float64{"early": 2, "forgetless": float64(games), "learner": float64(games / 10), "random": 9 * rand.Float64()}[how]
			answer = fireAsIdeal(start, m, 0.5+extra, how != "awake")
		}
		if start.Game == 3 && (m.Type == "act" || m.Type == "choose") {
			misbehave(how)
		}
		testkit.Succeed(json.NewEncoder(os.Stdout).Encode(answer))
	}
	if how == "stubborn" {
		time.Sleep(time.Minute)
	}
}

func fireAsIdeal(start, m botMessage, extraLead float64, sleeps bool) map[string]any {
	if len(m.Ready) == 0 {
		panic("asked with nothing to do")
	}
	due, longest := []int{}, 0.0
	for _, weapon := range m.Ready {
		if lead := start.Weapons[weapon].FlightTicks + extraLead; m.Saucer.Speed*lead >= m.Saucer.Distance {
			due = append(due, weapon)
		} else {
			longest = max(longest, lead)
		}
	}
	if !sleeps {
		return map[string]any{"fire": due}
	}
	return map[string]any{"fire": due, "sleep": map[string]any{"lead_ticks": longest}}
}

func misbehave(how string) {
	switch how {
	case "crash":
		fmt.Fprintln(os.Stderr, strings.Repeat("noise\n", 100_000)+"the last words")
		os.Exit(7)
	case "hang":
		fmt.Fprintln(os.Stderr, "thinking")
		time.Sleep(time.Minute)
	case "flood":
		for {
			fmt.Print("blah ")
		}
	}
}
