//go:build js

package browser

import (
	"context"
	"errors"
	"syscall/js"
)

// This file uses the browser's own fetch and WebSocket, since net/http and its TLS would add a fifth to the download.

// An Answer is a server's to Post.
type Answer struct {
	Status            int
	ContentType, Body string
}

// Post sends a URL-encoded form, and waits for the answer.
func Post(address, form string) (Answer, error) {
	request := map[string]any{"method": "POST", "body": js.Global().Get("URLSearchParams").New(form)}
	response, err := await(js.Global().Call("fetch", address, request))
	if err != nil {
		return Answer{}, err
	}
	body, err := await(response.Call("text"))
	return Answer{response.Get("status").Int(), response.Get("headers").Call("get", "Content-Type").String(), body.String()}, err
}

// ErrClosed is the error of a Socket that has closed, or could not be opened.
var ErrClosed = errors.New("the WebSocket is closed")

// A Socket is a WebSocket of binary messages.
type Socket struct {
	socket   js.Value
	messages chan []byte
	closed   context.Context
	close    context.CancelFunc
}

// Dial waits until the socket is open. Messages that are not received in time, or are longer than the limit, are dropped.
func Dial(ctx context.Context, address string, limit int) (*Socket, error) {
	const backlog = 1024
	s := &Socket{messages: make(chan []byte, backlog)}
	if err := try(func() { s.socket = js.Global().Get("WebSocket").New(address) }); err != nil {
		return nil, err
	}
	s.closed, s.close = context.WithCancel(context.Background())
	s.socket.Set("binaryType", "arraybuffer")
	opened := make(chan struct{})
	on(s.socket, "open", func(js.Value) { close(opened) })
	on(s.socket, "close", func(js.Value) { s.close() })
	on(s.socket, "message", func(event js.Value) {
		if data := js.Global().Get("Uint8Array").New(event.Get("data")); data.Length() <= limit && len(s.messages) < backlog {
			message := make([]byte, data.Length())
			js.CopyBytesToGo(message, data)
			s.messages <- message
		}
	})
	select {
	case <-opened:
		return s, nil
	case <-s.closed.Done():
	case <-ctx.Done():
	}
	s.Close()
	return nil, ErrClosed
}

// Send does nothing if the socket has closed.
func (s *Socket) Send(message []byte) {
	if s.closed.Err() == nil {
		data := js.Global().Get("Uint8Array").New(len(message))
		js.CopyBytesToJS(data, message)
		s.socket.Call("send", data)
	}
}

// Receive waits for a message. It gives those that came before the socket closed, and then ErrClosed.
func (s *Socket) Receive() ([]byte, error) {
	select {
	case message := <-s.messages:
		return message, nil
	case <-s.closed.Done():
	}
	if len(s.messages) > 0 {
		return <-s.messages, nil
	}
	return nil, ErrClosed
}

// Close makes Receive fail.
func (s *Socket) Close() {
	s.close()
	s.socket.Call("close")
}
