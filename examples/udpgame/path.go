package main

import (
	"io"
	"time"
)

// A slowPath stands in for the Internet, since loopback has no latency. It holds each datagram for a time.
type slowPath struct {
	latency  time.Duration
	underWay chan datagram
	done     chan error
}

type datagram struct {
	bytes   []byte
	arrives time.Time
}

func newSlowPath(to io.Writer, latency time.Duration) *slowPath {
	p := &slowPath{latency, make(chan datagram, 1024), make(chan error, 1)}
	go func() {
		var failure error
		for d := range p.underWay {
			time.Sleep(time.Until(d.arrives))
			if failure == nil {
				_, failure = to.Write(d.bytes)
			}
		}
		p.done <- failure
	}()
	return p
}

// Write keeps the bytes, which the caller must not change.
func (p *slowPath) Write(bytes []byte) (int, error) {
	p.underWay <- datagram{bytes, time.Now().Add(p.latency)}
	return len(bytes), nil
}

// Close waits for what is under way.
func (p *slowPath) Close() error {
	close(p.underWay)
	return <-p.done
}
