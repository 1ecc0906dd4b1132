// Package child runs another program, and talks to it a line at a time over its standard streams.
package child

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"sync/atomic"
	"time"
)

// LineLimit is the most bytes in an answer.
const LineLimit = 64 << 10

// The ways in which an Ask fails, apart from the program's end.
var (
	ErrSilent   = errors.New("gave no answer")
	ErrTooLong  = fmt.Errorf("wrote more than %d KiB with no end of line", LineLimit>>10)
	ErrTooMany  = errors.New("wrote more than one line in answer to one message")
	errNoOutput = errors.New("closed its standard output")
)

// A Process is a running command, with whatever that starts. Only one goroutine at a time may call its methods.
type Process struct {
	stdin, stdout *os.File
	lines         *bufio.Reader
	stderr        tail
	kill          context.CancelFunc

	// patience is how many more of the watchdog's ticks the present answer may take. Counting
	// those, and not the time, forgives a pause in which this program was suspended.
	patience atomic.Int64
	timedOut atomic.Bool

	// exit is set when ended is closed.
	exit  error
	ended chan struct{}
}

const watchdogTick = 50 * time.Millisecond

// Start has the system's shell run a command. The end of the context kills it. What it writes to standard error is copied to log.
func Start(ctx context.Context, command string, log io.Writer) (*Process, error) {
	theirIn, ourIn, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirIn.Close()
	ourOut, theirOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, ourIn.Close())
	}
	defer theirOut.Close()

	p := &Process{stdin: ourIn, stdout: ourOut, lines: bufio.NewReaderSize(ourOut, LineLimit), stderr: tail{log: log}, ended: make(chan struct{})}
	p.patience.Store(math.MaxInt64)
	ctx, p.kill = context.WithCancel(ctx)
	cmd := shell(command)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = theirIn, theirOut, &p.stderr, time.Second
	killAll, err := startGroup(cmd)
	if err != nil {
		p.kill()
		p.closePipes()
		return nil, err
	}
	go p.watch(ctx, cmd, killAll)
	return p, nil
}

// watch returns once the command and all that it has started have been ended.
func (p *Process) watch(ctx context.Context, cmd *exec.Cmd, killAll func()) {
	defer close(p.ended)
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	watchdog := time.NewTicker(watchdogTick)
	defer watchdog.Stop()
	for {
		select {
		case p.exit = <-exited:
			killAll() // whatever it has left running
			return
		case <-ctx.Done():
			killAll()
			p.exit = <-exited
			p.closePipes() // in case some process has left the group, and holds them
			return
		case <-watchdog.C:
			if p.patience.Add(-1) < 0 {
				p.timedOut.Store(true)
				p.kill()
			}
		}
	}
}

// Ask writes a line, and returns the line that answers it, which is good until the next call.
// The error is a phrase that can follow the program's name. After one, call Stop.
func (p *Process) Ask(line []byte, within time.Duration) ([]byte, error) {
	p.patience.Store(int64(within/watchdogTick) + 1)
	_, _ = p.stdin.Write(line) // if this fails, reading shows why
	answer, err := p.lines.ReadSlice('\n')
	p.patience.Store(math.MaxInt64)
	switch {
	case p.timedOut.Load():
		return nil, fmt.Errorf("%w in %v s", ErrSilent, within.Seconds())
	case errors.Is(err, bufio.ErrBufferFull):
		return nil, ErrTooLong
	case err != nil:
		return nil, p.whyEnded()
	case p.lines.Buffered() > 0:
		return answer, ErrTooMany
	}
	return answer, nil
}

func (p *Process) whyEnded() error {
	if !p.endsWithin(2 * time.Second) {
		return errNoOutput
	}
	if exit, failed := errors.AsType[*exec.ExitError](p.exit); failed {
		return fmt.Errorf("ended with no answer (%w)", exit)
	}
	return errors.New("ended with no answer (exit status 0)")
}

func (p *Process) endsWithin(limit time.Duration) bool {
	select {
	case <-p.ended:
		return true
	case <-time.After(limit):
		return false
	}
}

// Stop closes the program's input, and gives it some time to end by itself. Then it kills all that is left.
// It returns the end of what the program wrote to standard error.
func (p *Process) Stop(grace time.Duration) (stderr string) {
	_ = p.stdin.Close() // it may be closed already
	p.endsWithin(grace)
	p.kill()
	<-p.ended
	p.closePipes()
	return p.stderr.String()
}

func (p *Process) closePipes() {
	_, _ = p.stdin.Close(), p.stdout.Close() // they may be closed already
}
