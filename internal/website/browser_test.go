package website_test

import (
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
	"saucerhunt/internal/browsertest"
	"saucerhunt/internal/webclient"
	"saucerhunt/internal/website"
	"saucerhunt/netplay"
	"saucerhunt/netplay/server"
)

func TestWithoutTheClientThePageSaysHowToBuildIt(t *testing.T) {
	site, page := website.Of(fstest.MapFS{website.Page: {}}, webclient.Lobby), httptest.NewRecorder()
	if site.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/", nil)); site.Built() || !strings.Contains(page.Body.String(), "go generate ./...") {
		t.Errorf("got %s", page.Body)
	}
}

func TestInABrowser(t *testing.T) {
	dir := browsertest.BuildClient(t)

	t.Run("it plays on a server and scores", func(t *testing.T) {
		t.Parallel()
		// The target fills the field, so that a click on its middle hits however busy the machine is.
		config, err := configs.Load(netplay.DefaultRangeConfig(), "range",
			"game.duration_s=4", "range.width_px=600", "range.target_px=600", "netplay.timeout_s=60", "netplay.clock_tolerance_ms=60000")
		if err != nil {
			t.Fatal(err)
		}
		g, err := netplay.NewRange(config)
		if err != nil {
			t.Fatal(err)
		}
		logs := make(chan server.Log, 1)
		games := server.New(server.Options{Menu: netplay.NewMenu(g), MaxStall: time.Minute, NextGame: func() game.ID { return game.ID{} }, Ended: func(log server.Log) { logs <- log }})
		defer games.Close()
		address, err := games.Listen("127.0.0.1:0", server.Web{Site: website.Of(os.DirFS(dir), webclient.Lobby)})
		if err != nil {
			t.Fatal(err)
		}
		page := browsertest.Open(t, "http://"+address.String())
		page.Await("Saucer Hunt - Lobby")
		page.Await("Saucer Hunt - Playing", chromedp.KeyEvent("p"))
		page.Await("Saucer Hunt - Lobby", chromedp.MouseClickXY(160, 97))
		if log := <-logs; log.Ending != server.Finished || log.Score().Hits == 0 || log.Points <= 0 || log.Verify() != nil {
			t.Errorf("the game is %q, with %+v; verifying it gives %v", log.Ending, log.Score(), log.Verify())
		}
	})

	t.Run("it plays as a static site, under any path", func(t *testing.T) {
		t.Parallel()
		files := httptest.NewServer(http.StripPrefix("/games/", http.FileServer(http.Dir(dir))))
		defer files.Close()
		page := browsertest.Open(t, files.URL+"/games/")
		page.Await("Saucer Hunt")
		page.Await("Saucer Hunt - Playing", chromedp.KeyEvent("\r"))
	})
}

func TestTheBrowserClientLinksNoServerCode(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "saucerhunt/cmd/saucerhunt-web")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	packages, err := list.Output()
	if err != nil || !strings.Contains(string(packages), "saucerhunt/netplay\n") || strings.Contains(string(packages), "saucerhunt/netplay/internal/referee") ||
		strings.Contains(string(packages), "saucerhunt/study") {
		t.Errorf("got %v, and:\n%s", err, packages)
	}
}
