package host_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/host"
	"saucerhunt/labs/netplay/internal/referee"
)

type journal struct {
	text  []byte
	whole referee.Log
}

func (j *journal) Add(entry referee.Entry) { j.text = append(j.text, entry.Line()...) }
func (j *journal) Close(log referee.Log)   { j.whole = log }

func journaled(t *testing.T, menu netplay.Menu) (*net, *player, *journal) {
	j := &journal{}
	n := newNet(t, host.Options{Menu: menu, Journal: func(g netplay.Game, id game.ID) host.Journal {
		j.text = referee.JournalHeader(g, id)
		return j
	}})
	return n, n.join(menu.Default(0)), j
}

func verified(t *testing.T, text []byte) referee.Log {
	t.Helper()
	log, err := referee.Parse(string(text))
	if err == nil {
		err = log.Verify()
	}
	if err != nil || !referee.IsLog(string(text)) {
		t.Fatalf("a journal that ends in %q: %v", text[max(0, len(text)-80):], err)
	}
	return log
}

func TestAJournalVerifiesWhereverItIsCut(t *testing.T) {
	for _, compensation := range game.NoCompensation.Choices() {
		link := []string{"netplay.compensation=" + compensation, "game.duration_s=12", "network.latency_ms=300", "network.jitter_ms=40", "network.loss=0.1"}
		// Saucer Hunt's bullets are still flying when some entries are written.
		for _, menu := range []netplay.Menu{rangeMenu(t, link...), huntMenu(t, "salvo", link...)} {
			n, p, j := journaled(t, menu)
			p.Peek(true)
			n.finish()
			want, _ := j.whole.Encode()
			if got, _ := verified(t, j.text).Encode(); !bytes.Equal(got, want) || j.whole.Score().Shots == 0 || !j.whole.Peeked {
				t.Fatalf("%s: the journal adds up to\n%s\nand the log is\n%s", compensation, got, want)
			}

			lines := bytes.SplitAfter(j.text, []byte("\n"))
			start, ticks := len(lines[0])+len(lines[1]), 0
			for _, line := range lines[2 : len(lines)-1] {
				for _, kept := range []int{0, 1, len(line) / 2, len(line) - 2} {
					if log := verified(t, j.text[:start+kept]); log.Ticks() != ticks || log.Ending != referee.CutShort {
						t.Fatalf("%s: cut %d bytes into a line, it has %d ticks and %q; want %d", compensation, kept, log.Ticks(), log.Ending, ticks)
					}
				}
				start += len(line)
				ticks = verified(t, j.text[:start-1]).Ticks()
			}
		}
	}
}

func TestAJournalIsAboutASecondBehindAtMost(t *testing.T) {
	n, _, j := journaled(t, rangeMenu(t))
	for len(j.text) == 0 {
		n.run(ms)
	}
	for played := time.Duration(0); played < 5*time.Second; played += 70 * ms {
		log := verified(t, j.text)
		if behind := played - time.Duration(log.Ticks())*log.Game.Tick; behind > 1050*ms {
			t.Fatalf("after %v it is %v behind", played, behind)
		}
		n.run(70 * ms)
	}
	if lines := strings.Count(string(j.text), "\n"); lines > 7 {
		t.Errorf("five seconds took %d lines", lines)
	}
}
