package protocol

import (
	"encoding/hex"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"saucerhunt/game"
)

type sample struct {
	message Message
	hex     string
}

// samples pins version 1. A change to any of them needs a new Version.
func samples() []sample {
	state := State{Tick: 3, Target: NoTarget, X: 400_000, Y: -1}
	return []sample{
		{&Hello{Version: 1}, "010273617563657268756e74206e6574706c6179"},
		{&OtherVersion{Version: 2}, "0204"},
		{&Challenge{Key: 0x0102030405060708}, "030102030405060708"},
		{&Part{Offset: 1, Total: 3, Text: "[]"}, "0402065b5d"},
		{&Ping{Number: 1, RoundTrip: 200 * time.Millisecond, Path: time.Microsecond, Start: time.Second}, "050280b5180280897a"},
		{&SyncReply{Sent: time.Microsecond, Server: time.Second}, "060280897a"},
		{&Update{State: state, First: 2, Events: []Event{{Kind: Appeared, Number: 1, Tick: 3, Flag: true}, {Kind: Judged, Outcome: game.Hit, Points: -5, X: 1, Y: 2}}}, "07060180ea30010404000206020600000004090204"},
		{&Truth{state}, "08060180ea3001"},
		{&Bye{Reason: "no"}, "096e6f"},
		{&Ask{Offset: 1100}, "10fedcba98765432109811"},
		{&Join{Menu: 9, Game: 1, Compensation: 3, Latency: time.Millisecond}, "11fedcba987654321000000000000000090206d00f"},
		{&Pong{Number: 1, Synced: true, Clock: time.Millisecond}, "12fedcba98765432100202d00f"},
		{&Sync{Sent: time.Millisecond}, "13fedcba9876543210d00f"},
		{&Input{Heard: 1, Commands: []Command{{Number: 1, Seen: 2, Weapon: 3, Saucer: 4, Earlier: 5, Ahead: 6, X: 7, Y: -8}}}, "14fedcba98765432100202020406080a0c0e0f"},
		{&Peek{}, "15fedcba9876543210"},
		{&Leave{}, "16fedcba9876543210"},
		{&Move{state}, "17fedcba9876543210060180ea3001"},
		{&Join{Menu: 9, Game: 1, Compensation: 3, Latency: time.Millisecond, Wait: true}, "18fedcba987654321000000000000000090206d00f"},
		{&Start{}, "19fedcba9876543210"},
	}
}

const someKey = 0xfedcba9876543210

func TestEveryMessageKeepsItsBytes(t *testing.T) {
	for _, s := range samples() {
		packet := new(Codec).Encode(someKey, s.message)
		if got := hex.EncodeToString(packet); got != s.hex {
			t.Errorf("%T is %s, want %s", s.message, got, s.hex)
		}
		key, got, err := new(Codec).Decode(packet)
		if err != nil || !reflect.DeepEqual(got, s.message) || (key == someKey) != s.message.kind().keyed() {
			t.Errorf("%T came back as %+v, with the key %x and %v", s.message, got, key, err)
		}
	}
}

func TestTheLargestMessagesFit(t *testing.T) {
	event := Event{Over, mostCount, mostCount, true, game.Lost, mostPoints, mostLength, mostLength}
	command := Command{mostCount, mostCount, 63, mostCount, mostCount, mostCount, MostClick, MostClick}
	for _, m := range []Message{
		&Update{State{mostCount, mostCount, mostLength, mostLength}, mostCount, slices.Repeat([]Event{event}, MostEvents)},
		&Input{mostCount, slices.Repeat([]Command{command}, MostCommands)},
		&Part{mostCount, mostCount, string(make([]byte, PartSize))},
	} {
		if _, _, err := new(Codec).Decode(new(Codec).Encode(0, m)); err != nil {
			t.Errorf("%T: %v", m, err)
		}
	}
	if _, _, err := new(Codec).Decode(new(Codec).Encode(0, &Bye{string(make([]byte, MaxPacket))})); err == nil {
		t.Error("a packet over the limit was read")
	}
}

func FuzzDecode(f *testing.F) {
	for _, s := range samples() {
		packet := new(Codec).Encode(someKey, s.message)
		f.Add(packet)
		f.Add(packet[:len(packet)-1])
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		key, m, err := new(Codec).Decode(packet)
		if err != nil {
			return
		}
		again := new(Codec).Encode(key, m)
		sameKey, same, err := new(Codec).Decode(again)
		if err != nil || sameKey != key || fmt.Sprint(same) != fmt.Sprint(m) || len(again) > len(packet) {
			t.Fatalf("%x is %+v, which is written as %x and read as %+v, %v", packet, m, again, same, err)
		}
	})
}
