package study

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"saucerhunt/game"
	"saucerhunt/internal/testkit"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/sim"
)

const childDB = "STUDY_TEST_DB"

// TestMain makes the test's program a server when it is started as a child, until its input closes.
func TestMain(m *testing.M) {
	if db := os.Getenv(childDB); db != "" {
		listener := testkit.Must(net.FileListener(os.NewFile(3, "listener")))
		testkit.Must(Serve(listener, testkit.Must(Load(context.Background(), shortDesign, patient)), db, ServeOptions{}))
		fmt.Println("serving")
		testkit.Must(io.Copy(io.Discard, os.Stdin))
		return
	}
	testkit.RunAtOnce(4)
	m.Run()
}

// A post is an address and a file, which one server after another can take.
type post struct {
	listener *os.File
	link, db string
}

func newPost(t *testing.T) post {
	listener := testkit.Must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	defer func() { _ = listener.Close() }()
	p := post{testkit.Must(listener.File()), fmt.Sprintf("http://%s/", listener.Addr()), filepath.Join(t.TempDir(), "study.db")}
	t.Cleanup(func() { _ = p.listener.Close() })
	return p
}

func (p post) start(t *testing.T) *exec.Cmd {
	child := exec.CommandContext(t.Context(), testkit.Must(os.Executable()))
	child.Env, child.ExtraFiles, child.Stderr = append(os.Environ(), childDB+"="+p.db), []*os.File{p.listener}, os.Stderr
	testkit.Must(child.StdinPipe())
	output := testkit.Must(child.StdoutPipe())
	testkit.Succeed(child.Start())
	t.Cleanup(func() { _ = child.Wait() })
	testkit.Must(bufio.NewReader(output).ReadString('\n'))
	return child
}

// A ledger is what the server has acknowledged to one participant, by the heading of its page.
type ledger struct {
	*visitor
	name   string
	taken  map[string]string
	errors int
}

// next fails the test if the server asks again for what it has acknowledged.
func (l *ledger) next(t *testing.T) error {
	heading := l.heading()
	if _, done := l.taken[heading]; done {
		t.Errorf("%s was asked again for %q", l.name, heading)
	}
	if l.atTrial() {
		played, err := l.play(smooth())
		if err != nil {
			return err
		}
		l.taken[heading] = fmt.Sprint(played.Points.Float())
		return l.open("./", nil)
	}
	// Each try has an answer of its own, so that an earlier one cannot stand in for it.
	answer := map[bool]string{false: fmt.Sprint(1 + l.errors%5), true: l.name}[heading == "Before you go"]
	err := l.submit(answer)
	if err == nil {
		l.taken[heading] = answer
	}
	return err
}

func TestKillingTheServerLosesNothingThatWasAcknowledged(t *testing.T) {
	t.Parallel()
	const people, stepsEach = 50, 6
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute)
	defer cancel()
	p := newPost(t)
	child := p.start(t)
	var group sync.WaitGroup
	var steps, failures atomic.Int64
	progress, ledgers := make(chan int64, 10*people*stepsEach), make([]*ledger, people)
	for i := range ledgers {
		l := &ledger{visitor: newVisitor(ctx), name: fmt.Sprint("visitor ", i), taken: map[string]string{}}
		ledgers[i] = l
		group.Go(func() {
			for err := l.join(p.link); ctx.Err() == nil && (err != nil || l.heading() != "Thank you"); {
				if err != nil {
					l.errors++
					failures.Add(1)
					err = l.join(p.link)
				} else if err = l.next(t); err == nil {
					progress <- steps.Add(1)
				}
			}
		})
	}
	go func() {
		group.Wait()
		close(progress)
	}()
	// The kills come in the midst of the first answers, and of the first trials' ends.
	for done := range progress {
		if done == people/2 || done == people+people/2 {
			testkit.Succeed(child.Process.Kill())
			_ = child.Wait()
			child = p.start(t)
		}
	}
	if ctx.Err() != nil || failures.Load() == 0 {
		t.Fatalf("the kills broke %d requests, and the test ended with %v", failures.Load(), ctx.Err())
	}

	byName := storedByName(t, p.db)
	for _, l := range ledgers {
		kept := byName[l.name]
		for heading, value := range l.taken {
			if kept[heading] != value || len(kept) != stepsEach {
				t.Errorf("%s had %q acknowledged for %q, and the file has %v", l.name, value, heading, kept)
			}
		}
	}
	t.Logf("%d steps were acknowledged, and the kills broke %d", steps.Load(), failures.Load())
}

// storedByName returns what the file has for each ledger, which gave its name as its last answer.
func storedByName(t *testing.T, db string) map[string]map[string]string {
	stored := map[string]map[string]string{}
	note := func(row map[string]string, heading, value string) {
		if stored[row["participant"]] == nil {
			stored[row["participant"]] = map[string]string{}
		}
		if _, twice := stored[row["participant"]][heading]; twice {
			t.Errorf("%v is there twice", row)
		}
		stored[row["participant"]][heading] = value
	}
	for _, row := range exported(t, db, "answers.csv") {
		note(row, map[string]string{"start": "Before you play", "trial": "About trial " + row["trial"], "end": "Before you go"}[row["when"]], row["rating"]+row["text"])
	}
	for _, row := range exported(t, db, "trials.csv") {
		if row["broken"] == "false" {
			note(row, "Trial "+row["trial"]+" of 2", row["points"])
		}
	}
	byName := map[string]map[string]string{}
	for _, kept := range stored {
		byName[kept["Before you go"]] = kept
	}
	return byName
}

// A limit of 0 on the size of files makes the server's writes fail, as a full disk does.
func TestAFullDiskIsShownAndLosesNothing(t *testing.T) {
	t.Parallel()
	p := newPost(t)
	child := p.start(t)
	var usual unix.Rlimit
	testkit.Succeed(unix.Prlimit(child.Process.Pid, unix.RLIMIT_FSIZE, nil, &usual))
	fill := func() {
		testkit.Succeed(unix.Prlimit(child.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: usual.Max}, nil))
	}
	free := func() { testkit.Succeed(unix.Prlimit(child.Process.Pid, unix.RLIMIT_FSIZE, &usual, nil)) }
	shown := func(err error) {
		t.Helper()
		if err == nil || !strings.HasPrefix(err.Error(), fmt.Sprint(http.StatusInsufficientStorage)) || !strings.Contains(err.Error(), "disk is full") {
			t.Fatalf("got %v", err)
		}
	}

	v := joined(t, p.link)
	fill()
	shown(newVisitor(t.Context()).join(p.link))
	shown(v.submit("4"))
	v.on(t, "Before you play", `value="4" required checked`)
	free()
	testkit.Succeed(v.submit("4"))

	query, menu, dial, _ := v.begin()
	played := testkit.Must(sim.Visit(t.Context(), func(ctx context.Context) (netplay.Conn, error) {
		defer fill()
		return dial(ctx)
	}, menu, menu.Default(0), game.ID{}))
	shown(v.end(query, smooth()))
	shown(v.open("./", nil))
	free()
	testkit.Succeed(v.open("./", nil))
	v.on(t, "About trial 1")
	if got := column(exported(t, p.db, "trials.csv"), "broken", "points", "fps"); got != fmt.Sprint("false,", played.Points.Float(), ",60") {
		t.Errorf("got %s", got)
	}
}
