//go:build unix

package bot

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink"
)

// answering returns a command that logs its messages, and gives one answer to act and choose.
func answering(answer string) string {
	return `while read -r line; do printf '%s\n' "$line" >>"$LOG"; case $line in *'"act"'*|*'"choose"'*) ` + answer + `;; *) echo '{}';; esac; done`
}

// play has a command play a short game in a role, and returns what it was sent.
func play(t *testing.T, role, command string, timeout time.Duration, change func(*game.Config)) (messages []string, _ error) {
	log := filepath.Join(t.TempDir(), "log")
	p := New(t.Context(), Options{
		Name: "mine", Command: "LOG='" + log + "'; " + command, Timeout: timeout, FirstTimeout: timeout, Stderr: io.Discard, SlowStart: func() {},
	})
	defer p.Close()
	config := gametest.Salvo()
	config.Game.DurationS, config.Weapons = 6, config.Weapons[:2]
	change(&config)
	rules := testkit.Must(game.NewRules(config))
	var policy uplink.Policy
	player := p.Player(config, rules, ai.Listed)
	if role == "policy" {
		player, policy = testkit.Must(ai.New(ai.DefaultConfig(), rules))(), p.Policy(config, rules)
	}
	world := game.NewBatchWorld()
	world.Switch(rules, policy)
	err := ai.Play(t.Context(), world, player, game.ID{Seed: 1, Number: 4})
	sent, _ := os.ReadFile(log) // a command that fails may log nothing
	return strings.Split(strings.TrimSpace(string(sent)), "\n"), err
}

// steady has every saucer cross at 2 cells a tick, and so reach the ship on its 20th.
func steady(c *game.Config) { c.Saucer.MinCruise, c.Saucer.MaxCruise, c.Saucer.Variation = 2, 2, 0 }

func TestWhatAPlayerIsSent(t *testing.T) {
	messages, err := play(t, "player", answering(`case $line in
		*'"tick":0,'*) echo '{"sleep": {"lead_ticks": 7.5}}';;
		*'"tick":13,'*) echo '{"fire": [1.0, 1], "sleep": {"tick": 15}}';;
		*'"tick":15,'*) printf '{"fire": [1, 0]}\r\n';;
		*) echo '{"sleep": {}}';; esac`), time.Minute, steady)
	want := []string{
		`{"type":"start","protocol":1,"role":"player","game":4,"seed":581805434,"ticks":181,"tick_ms":33,"latency_ms":66,"gap_ms":99,"jitter_ms":0,"loss":0,` +
			`"burst_loss":0,"bitrate_kbps":0,"header_bytes":28,"command_bytes":12,"pipeline_ms":0,"commands_per_packet":1,"dies_on_hit":true,` +
			`"max_multiplier":1,"hits_per_multiplier":3,"weapons":[{"name":"w0","damage":1,"speed":4,"aoe":2,"flight_ticks":5,"reach":5},` +
			`{"name":"w1","damage":2,"speed":4,"aoe":4,"flight_ticks":5,"reach":7}],"flows":[]}`,
		`{"type":"act","tick":0,"saucer":{"number":0,"distance":40,"speed":2,"tell":0},"ready":[0,1],"points":0,"streak":0,"under_way":[],"outcomes":[],"waiting":[],"link_busy_ms":0}`,
		`{"type":"act","tick":13,"saucer":{"number":0,"distance":14,"speed":2,"tell":0},"ready":[0,1],"points":0,"streak":0,"under_way":[],"outcomes":[],"waiting":[],"link_busy_ms":0}`,
		`{"type":"act","tick":15,"saucer":{"number":0,"distance":10,"speed":2,"tell":0},"ready":[0],"points":0,"streak":0,` +
			`"under_way":[{"weapon":1,"saucer":0,"sent_ms_ago":66}],"outcomes":[],"waiting":[],"link_busy_ms":33}`,
		`{"type":"act","tick":34,"saucer":{"number":1,"distance":40,"speed":2,"tell":0},"ready":[0,1],"points":2,"streak":0,"under_way":[],` +
			`"outcomes":[{"weapon":1,"saucer":0,"outcome":"hit","points":2},{"weapon":0,"saucer":0,"outcome":"beaten","points":0}],"waiting":[],"link_busy_ms":0}`,
	}
	if err != nil || len(messages) != len(want)+3 || messages[len(messages)-1] != `{"type":"end","points":2,"outcomes":[]}` {
		t.Fatalf("got %v after\n%s", err, strings.Join(messages, "\n"))
	}
	for i := range want {
		if messages[i] != want[i] {
			t.Errorf("got  %s\nwant %s", messages[i], want[i])
		}
	}
}

func TestAPolicyHearsOfItsDropsAndNotYetOfTheNetworksLosses(t *testing.T) {
	messages, err := play(t, "policy", answering(`case $line in *'"waited_ms":99'*) echo '{"drop": 0}';; *) echo '{"send": 1}';; esac`), time.Minute,
		func(c *game.Config) {
			steady(c)
			c.Game.DurationS, c.Network.Loss = 1, 1
		})
	if err != nil || len(messages) != 4 {
		t.Fatalf("got %v after\n%s", err, strings.Join(messages, "\n"))
	}
	for i, want := range map[int]string{
		1: `"saucer":0,"waited_ms":0}],"room":1}`,
		2: `"saucer":0,"sent_ms_ago":99}],"outcomes":[],`,
		3: `"outcome":"dropped"`,
	} {
		if !strings.Contains(messages[i], want) || !strings.Contains(messages[3], `"outcome":"lost"`) {
			t.Errorf("message %d lacks %s:\n%s", i, want, strings.Join(messages, "\n"))
		}
	}
}

func TestAFailureSaysWhatWentWrong(t *testing.T) {
	for _, c := range []struct{ role, command, want string }{
		{"player", "no-such-program-here", `bot "mine", game 4, tick 0: after the "start" message, it ended with no answer (exit status 127)` + "\nIts standard error ends:"},
		{"player", "true", "ended with no answer (exit status 0)"},
		{"player", "exec >&-; sleep 60", "closed its standard output"},
		{"player", "yes", "answered `y`, which is no JSON object"},
		{"player", `read -r line; printf '{}\n{}\n'; sleep 60`, "more than one line"},
		{"player", answering("echo"), "answered ``, which is no JSON object"},
		{"player", answering("echo null"), "answered `null`, which is no JSON object"},
		{"player", answering("echo [0]"), "answered `[0]`, which is no JSON object"},
		{"player", answering(`echo '{"fire": 0}'`), `"fire" must be a list of numbers`},
		{"player", answering(`echo '{"fire": [true]}'`), `"fire" must be a list of numbers`},
		{"player", answering(`echo '{"fire": [null]}'`), `has null in "fire"`},
		{"player", answering(`echo '{"fire": [2]}'`), "fired weapon 2, and the weapons are 0 to 1"},
		{"player", answering(`echo '{"fire": [0.5]}'`), "fired weapon 0.5"},
		{"player", answering(`echo '{"sleep": 5}'`), `"sleep" must be an object`},
		{"player", answering(`echo '{"sleep": {"tick": "5"}}'`), `"sleep.tick" must be a number`},
		{"policy", answering("echo {}"), `tick 15: after the "choose" message, it must answer with either "send" or "drop"`},
		{"policy", answering(`echo '{"send": 0, "drop": 0}'`), `either "send" or "drop"`},
		{"policy", answering(`echo '{"drop": -1}'`), `chose place -1, and the places in "waiting" are 0 to 1`},
		{"policy", `while read -r line; do case $line in *'"end"'*) exit 3;; esac; echo '{"send": 0}'; done`, `tick 181: after the "end" message`},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			if _, err := play(t, c.role, c.command, time.Minute, steady); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestSilenceIsAFailure(t *testing.T) {
	_, err := play(t, "player", "printf '{}'; sleep 60", 200*time.Millisecond, steady)
	if err == nil || !strings.Contains(err.Error(), "gave no answer in 0.2 s; it must end each answer with a newline and flush its output") {
		t.Errorf("got %v", err)
	}
}

func FuzzAnswers(f *testing.F) {
	for _, line := range []string{`{"fire": [0, 1e300], "sleep": {"tick": -1e300, "lead_ticks": 1e300}}`, `{"sleep": {"tick": 1e300}}`, `{"send": 1}`, ""} {
		f.Add([]byte(line))
	}
	p := &player{conversation: conversation{rules: testkit.Must(game.NewRules(gametest.Salvo()))}}
	f.Fuzz(func(t *testing.T, line []byte) {
		var act actAnswer
		if decode(line, &act) == nil {
			alarm := p.alarmOf(act, 10)
			if alarm.Lead < 0 || alarm.At != 0 && alarm.At <= 10 {
				t.Errorf("%q sets %+v", line, alarm)
			}
		}
		var choose chooseAnswer
		if decode(line, &choose) == nil {
			if choice, _ := choiceOf(choose, 3); choice.Index < 0 || choice.Index > 2 {
				t.Errorf("%q chooses %+v", line, choice)
			}
		}
	})
}
