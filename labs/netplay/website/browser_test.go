package website_test

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/internal/testkit"
	"saucerhunt/internal/testkit/browsertest"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/labs/netplay/webclient"
	"saucerhunt/labs/netplay/website"
)

func TestInABrowser(t *testing.T) {
	dir := browsertest.BuildClient(t)
	for name, test := range map[string]func(*testing.T, string){
		"a phone plays on a server":               phonePlaysOnAServer,
		"a static site behaves as a page":         staticSiteBehavesAsAPage,
		"it plays with no storage and no speaker": playsWithNoStorageAndNoSpeaker,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, dir)
		})
	}
}

func elsewhere(url string) string { return strings.Replace(url, "127.0.0.1", browsertest.Host, 1) }

type rangeServer struct {
	*server.Server
	game    netplay.Game
	address string
	logs    chan server.Log
}

// serveRange has a target that fills the field, so that a tap near its middle hits however busy the machine is.
func serveRange(t *testing.T, dir, address string, seconds int) rangeServer {
	config := testkit.Must(configs.Load(netplay.DefaultRangeConfig(), "range", fmt.Sprint("game.duration_s=", seconds),
		"range.width_px=600", "range.target_px=600", "netplay.timeout_s=60", "netplay.clock_tolerance_ms=60000"))
	s := rangeServer{game: testkit.Must(netplay.NewRange(config)), logs: make(chan server.Log, 2)}
	s.Server = server.New(server.Options{
		Menu: netplay.NewMenu(s.game), MaxStall: time.Minute, NextGame: func() game.ID { return game.ID{} }, Ended: func(log server.Log) { s.logs <- log },
	})
	t.Cleanup(s.Close)
	s.address = testkit.Must(s.Listen(address, server.Web{Site: website.Of(os.DirFS(dir), webclient.Lobby), Origins: []string{browsertest.Host + ":*"}})).String()
	return s
}

func phonePlaysOnAServer(t *testing.T, dir string) {
	const width, height, taps = 170, 280, 8
	s := serveRange(t, dir, "127.0.0.1:0", 4)
	page := browsertest.Open(t, elsewhere("http://"+s.address), chromedp.EmulateViewport(width, height, chromedp.EmulateScale(1.5), chromedp.EmulateTouch))
	page.Await("Saucer Hunt - Lobby")
	page.Await("Saucer Hunt - Playing", chromedp.KeyEvent("p"))

	// In a window of this size the square field lies here, in CSS pixels.
	const fieldLeft, fieldMiddle, fieldSide = 3, 124, 164
	across := func(i int) float64 { return 0.4 + 0.03*float64(i) }
	// These all begin and end within one frame.
	var script strings.Builder
	for i := range taps {
		fmt.Fprintf(&script, "[%v, %v],", fieldLeft+fieldSide*across(i), fieldMiddle)
	}
	page.Value(`[` + script.String() + `].forEach(([clientX, clientY]) => {
		const target = document.querySelector("canvas"), touches = [new Touch({identifier: 1, target, clientX, clientY})];
		target.dispatchEvent(new TouchEvent("touchstart", {touches, targetTouches: touches, changedTouches: touches}));
		target.dispatchEvent(new TouchEvent("touchend", {changedTouches: touches}));
	})`)
	page.Await("Saucer Hunt - Lobby")
	log := <-s.logs
	if log.Ending != server.Finished || len(log.Shots()) != taps || log.Score().Hits == 0 || log.Verify() != nil {
		t.Fatalf("the game is %q, with %+v; verifying it gives %v", log.Ending, log.Score(), log.Verify())
	}
	for i, shot := range log.Shots() {
		size := s.game.Range.Rules.Size()
		x, y := shot.Click.X.Pixels()/size.X.Pixels(), shot.Click.Y.Pixels()/size.Y.Pixels()
		if fieldSide*math.Hypot(x-across(i), y-0.5) > 0.5 {
			t.Errorf("tap %d was at (%v, 0.5) of the field, and fell at (%v, %v)", i, across(i), x, y)
		}
	}

	page.Do(chromedp.Reload())
	page.Await("Saucer Hunt - Lobby")
	s.Close()
	s = serveRange(t, dir, s.address, 1)
	page.Until(`localStorage["saucerhunt/lobby.json"].split('"points"').length > 2`, chromedp.KeyEvent("p"))
	var kept struct {
		Version int                                   `json:"format_version"`
		Servers map[string][]struct{ Points float64 } `json:"servers"`
	}
	testkit.Succeed(json.Unmarshal([]byte(page.Value(`localStorage["saucerhunt/lobby.json"]`)), &kept))
	for _, games := range kept.Servers {
		if kept.Version != 1 || len(kept.Servers) != 1 || games[0].Points != log.Points.Float() {
			t.Errorf("after a reload and a restart, the browser has %+v", kept)
		}
	}
}

func staticSite(t *testing.T, dir string) string {
	files := httptest.NewServer(http.StripPrefix("/games/", http.FileServer(http.Dir(dir))))
	t.Cleanup(files.Close)
	return elsewhere(files.URL) + "/games/"
}

// countSounds keeps the page's audio device, and counts the sounds that are started while it runs and while it does not.
const countSounds = `{
	window.sounds = {running: 0, suspended: 0};
	const {start} = AudioBufferSourceNode.prototype;
	AudioBufferSourceNode.prototype.start = function() { sounds[(window.device = this.context).state]++; start.call(this) };
}`

func staticSiteBehavesAsAPage(t *testing.T, dir string) {
	page := browsertest.Open(t, staticSite(t, dir), browsertest.OnEveryPage(countSounds))
	page.Await("Saucer Hunt")

	// Were they the game's, R, F and L would each be cancelled, and R would open the range.
	if got := page.Value(`[
		...[["KeyR", "ctrl"], ["KeyF", "ctrl"], ["KeyL", "meta"], ["Equal", "ctrl"], ["ArrowLeft", "alt"], ["F5"], ["F11"], ["Tab"], ["KeyZ"]].map(
			([code, held]) => new KeyboardEvent("keydown", {code, [held + "Key"]: true, cancelable: true})),
		new WheelEvent("wheel", {ctrlKey: true, cancelable: true}),
	].filter(event => !document.querySelector("canvas").dispatchEvent(event)).map(event => event.code ?? event.type)`); got != "KeyZ" {
		t.Errorf("the game took %s, and should take only KeyZ", got)
	}
	page.Await("Saucer Hunt - Settings", chromedp.KeyEvent("s"))

	page.Until(`sounds.running > 0`, chromedp.MouseClickXY(80, 44))
	page.Value(`(device.resume = () => {}, device.suspend())`)
	page.Until(`device.state == "suspended"`)
	const setting = `JSON.parse(localStorage["saucerhunt/settings.json"]).full_screen`
	page.Do(chromedp.MouseClickXY(280, 44))
	page.Until(`document.fullscreenElement != null && ` + setting)
	page.Value(`document.exitFullscreen()`)
	page.Until(`document.fullscreenElement == null && !` + setting)

	// Here full screen ends before the game's next frame.
	page.Value(`document.addEventListener("fullscreenchange", () => { document.exitFullscreen(); window.left = true }, {once: true})`)
	page.Do(chromedp.MouseClickXY(280, 44))
	page.Until(`window.left && document.fullscreenElement == null && !` + setting)
	if late := page.Value("sounds.suspended"); late != "0" {
		t.Errorf("%s sounds wait to be played late", late)
	}

	page.Await("Saucer Hunt", chromedp.KeyEvent(kb.Escape))
	page.Await("Saucer Hunt - How to play", chromedp.KeyEvent("p"))
	page.Await("Saucer Hunt - Get ready", chromedp.KeyEvent(kb.Enter))
	page.Do(chromedp.Reload())
	page.Await("Saucer Hunt")
	page.Await("Saucer Hunt - Get ready", chromedp.KeyEvent("p")) // it remembers that the lessons were seen

	page.Do(chromedp.Reload())
	page.Await("Saucer Hunt")
	page.Await("Saucer Hunt - Invasion", chromedp.KeyEvent("i"))
	page.Await("Saucer Hunt - Briefing", chromedp.KeyEvent("d"))
	page.Until(`localStorage["saucerhunt/campaign.json"]?.includes('"priority"')`, chromedp.KeyEvent(kb.Enter))
	page.Await("Saucer Hunt - Playing", chromedp.KeyEvent("s"))
}

func playsWithNoStorageAndNoSpeaker(t *testing.T, dir string) {
	page := browsertest.Open(t, staticSite(t, dir), browsertest.OnEveryPage(`
		Object.defineProperty(window, "localStorage", {get() { throw new DOMException("denied", "SecurityError") }});
		AudioContext.prototype.createBuffer = () => { throw new Error("no sound") };`))
	page.Await("Saucer Hunt")
	page.Await("Saucer Hunt - How to play", chromedp.KeyEvent("p"))
	page.Await("Saucer Hunt - Playing", chromedp.KeyEvent(kb.Enter))
	page.Await("Saucer Hunt - Paused", chromedp.KeyEvent(kb.Escape))
	page.Await("Saucer Hunt", chromedp.KeyEvent("q"))

	page.Await("Saucer Hunt - Lobby", chromedp.KeyEvent("r"))
	page.Await("Saucer Hunt - Playing", chromedp.KeyEvent("p"))
	time.Sleep(500 * time.Millisecond) // for some ticks
	page.Await("Saucer Hunt - Lobby", chromedp.KeyEvent(kb.Escape))
	saved := page.Download(chromedp.KeyEvent("s"))
	if log := testkit.Must(server.ParseLog(string(testkit.Must(os.ReadFile(saved))))); log.Game.Range == nil || log.Verify() != nil {
		t.Errorf("saved a game of %s, and verifying it gives %v", log.Game.Name(), log.Verify())
	}
	page.Await("Saucer Hunt", chromedp.KeyEvent(kb.Escape))
	page.Choose(saved, chromedp.KeyEvent("o"))
	page.Await("Saucer Hunt - Replay")
}
