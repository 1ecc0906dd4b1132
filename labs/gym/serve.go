package gym

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// Greeting starts the output, before anything can fail. Its number changes with any frame, so that the Python package knows a binary that it cannot talk to.
const Greeting = "saucerhunt env 1\n"

// A message is a kind and a length, each a little-endian uint32, and so many bytes. Each request gets one answer.
const headerSize, messageLimit = 8, 1 << 30

// The kinds of request. Those that change the games are answered with the batch's frame.
const (
	describeRequest = iota
	resetRequest
	stepRequest
	stateRequest
	restoreRequest
	replayRequest
)

// The kinds of answer. A refusal holds its reason.
const (
	doneAnswer = iota
	refusedAnswer
)

// Serve answers requests until the input ends. The warnings are about the config.
func (b *Batch) Serve(in io.Reader, out *os.File, warnings []string) error {
	reader := bufio.NewReaderSize(in, 64<<10)
	var asked, header [headerSize]byte
	var request []byte
	for {
		if _, err := io.ReadFull(reader, asked[:]); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		kind, size := binary.LittleEndian.Uint32(asked[:]), binary.LittleEndian.Uint32(asked[4:])
		if kind > replayRequest || size > messageLimit {
			return errors.New("the input is not the frames of the Python package")
		}
		request = slices.Grow(request[:0], int(size))[:size]
		if _, err := io.ReadFull(reader, request); err != nil {
			return err
		}
		answer, err := b.answer(kind, request, warnings)
		if kind = doneAnswer; err != nil {
			kind, answer = refusedAnswer, []byte(err.Error())
		}
		binary.LittleEndian.PutUint32(header[:], kind)
		binary.LittleEndian.PutUint32(header[4:], uint32(len(answer)))
		if err := reply(out, header[:], answer); err != nil {
			return err
		}
	}
}

// reply takes a body that is not empty.
func reply(out *os.File, header, body []byte) error {
	lent := lend(out, header, body)
	for _, rest := range [][]byte{header[min(lent, headerSize):], body[max(0, lent-headerSize):]} {
		if len(rest) == 0 {
			continue
		}
		if _, err := out.Write(rest); err != nil {
			return err
		}
	}
	return nil
}

func (b *Batch) answer(kind uint32, request []byte, warnings []string) (_ []byte, err error) {
	switch kind {
	case describeRequest:
		return b.describe(warnings)
	case stateRequest:
		return b.state()
	case replayRequest:
		return b.replay(request)
	case resetRequest:
		err = b.reset(request)
	case stepRequest:
		err = b.step(request)
	case restoreRequest:
		err = b.restore(request)
	}
	return b.frame.bytes, err
}

func (b *Batch) describe(warnings []string) ([]byte, error) {
	return json.Marshal(map[string]any{
		"features": b.features, "warnings": append([]string{}, warnings...),
		"weapons": lists.Each(b.config.Weapons, func(w weapons.Config) string { return w.Name }),
		"flows":   append([]string{}, lists.Each(b.config.Flows, func(f link.FlowConfig) string { return f.Name })...),
	})
}
