package website_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/chromedp"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/internal/website"
	"saucerhunt/netplay"
	"saucerhunt/netplay/host"
	"saucerhunt/netplay/server"
)

func TestWithoutTheClientThePageSaysHowToBuildIt(t *testing.T) {
	site, page := website.Of(fstest.MapFS{website.Page: {}}), httptest.NewRecorder()
	if site.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/", nil)); site.Built() || !strings.Contains(page.Body.String(), "go generate ./...") {
		t.Errorf("got %s", page.Body)
	}
}

// A tab is a page in a headless Chromium of the test's own.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func findChromium(t *testing.T) string {
	if testing.Short() {
		t.Skip("opens a browser")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatal("chromium is missing: install the chromium package")
	}
	t.Skip("chromium is missing: install the chromium package")
	return ""
}

func open(t *testing.T, chromium, url string) tab {
	ctx, cancel := context.WithTimeout(context.Background(), 4*time.Minute)
	t.Cleanup(cancel)
	ctx, stop := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.WSURLReadTimeout(2*time.Minute),
		// It draws with no GPU, and reaches nothing but loopback.
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	page := tab{t, ctx}
	page.do(chromedp.EmulateViewport(640, 360), chromedp.Navigate(url))
	return page
}

func (p tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.t.Fatal(err)
	}
}

// await repeats the actions until the page's title names the screen.
func (p tab) await(screen string, meanwhile ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	for want := strings.TrimSuffix("Saucer Hunt - "+screen, " - "); ; p.do(append(meanwhile, chromedp.Sleep(200*time.Millisecond))...) {
		switch title, err := chromedp.Run(p.ctx, chromedp.Title()); {
		case err != nil:
			p.t.Fatalf("waiting for %q: %v", want, err)
		case title == want:
			return
		case title == "Saucer Hunt has stopped":
			p.t.Fatal(chromedp.Run(p.ctx, chromedp.Text("#status")))
		}
	}
}

func TestInABrowser(t *testing.T) {
	chromium, dir := findChromium(t), t.TempDir()
	if output, err := exec.CommandContext(t.Context(), "go", "run", "./build", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}

	t.Run("it plays on a server and scores", func(t *testing.T) {
		// The target fills the field, so that a click on its middle hits however busy the machine is.
		config, err := configs.Load(netplay.DefaultRangeConfig(), "range",
			"game.duration_s=5", "range.width_px=600", "range.target_px=600", "netplay.timeout_s=60", "netplay.clock_tolerance_ms=60000")
		if err != nil {
			t.Fatal(err)
		}
		g, err := netplay.NewRange(config)
		if err != nil {
			t.Fatal(err)
		}
		logs := make(chan host.Log, 1)
		games := server.New(host.Options{Menu: netplay.NewMenu(g), NextGame: func() game.ID { return game.ID{} }, Ended: func(log host.Log) { logs <- log }})
		defer games.Close()
		address, err := games.Listen("127.0.0.1:0", server.Web{Site: website.Of(os.DirFS(dir))})
		if err != nil {
			t.Fatal(err)
		}
		page := open(t, chromium, "http://"+address.String())
		page.await("Lobby")
		page.await("Playing", chromedp.KeyEvent("p"))
		page.await("Lobby", chromedp.MouseClickXY(320, 195))
		if log := <-logs; log.Ending != host.Finished || log.Score().Hits == 0 || log.Points <= 0 || log.Verify() != nil {
			t.Errorf("the game is %q, with %+v; verifying it gives %v", log.Ending, log.Score(), log.Verify())
		}
	})

	t.Run("it plays as a static site, under any path", func(t *testing.T) {
		files := httptest.NewServer(http.StripPrefix("/games/", http.FileServer(http.Dir(dir))))
		defer files.Close()
		page := open(t, chromium, files.URL+"/games/")
		page.await("")
		page.await("Playing", chromedp.KeyEvent("\r"))
	})
}

func TestTheBrowserClientLinksNoServerCode(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "saucerhunt/cmd/saucerhunt-web")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	packages, err := list.Output()
	if err != nil || !strings.Contains(string(packages), "saucerhunt/netplay\n") || strings.Contains(string(packages), "saucerhunt/netplay/internal/referee") {
		t.Errorf("got %v, and:\n%s", err, packages)
	}
}
