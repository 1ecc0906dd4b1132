package study

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"saucerhunt/internal/testkit"
	"saucerhunt/internal/testkit/browsertest"
	"saucerhunt/labs/netplay/webclient"
	"saucerhunt/labs/netplay/website"
)

// The study is behind a TLS proxy and under a path of its own. Only the game gets the mouse.
func TestInABrowser(t *testing.T) {
	t.Parallel()
	client := website.Of(os.DirFS(browsertest.BuildClient(t)), webclient.InStudy)
	s := serve(t, ServeOptions{client: client}, shortDesign, "game.duration_s=4")
	proxy := httptest.NewTLSServer(http.StripPrefix("/lab", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(testkit.Must(url.Parse(s.link)))
		r.SetXForwarded()
	}}))
	defer proxy.Close()
	link := proxy.URL + "/lab/"
	page := browsertest.Open(t, link)
	on := func(heading string, meanwhile ...browsertest.Action) {
		t.Helper()
		page.Await(heading+" - Short <study>", meanwhile...)
		page.Text("button")
	}
	press := func(keys ...string) { page.Do(chromedp.KeyEvent(strings.Join(keys, ""))) }

	on("Welcome")
	press(kb.Tab, kb.Enter)
	on("Before you play")
	press(kb.Tab, kb.ArrowRight)
	page.Do(chromedp.Reload()) // which keeps the answer
	press(kb.Tab, kb.Tab, kb.Enter)
	on("Trial 1 of 2")
	press(kb.Tab, kb.Enter)
	page.Await("Saucer Hunt - Click to start")
	page.Await("Saucer Hunt - Playing", chromedp.KeyEvent(kb.Enter))
	page.Do(chromedp.Reload())
	if on("Trial 1 of 2"); !strings.Contains(page.Text("main"), "interrupted") {
		t.Error("the page does not say that the trial was interrupted")
	}
	for trial := range 2 {
		on("Trial " + strconv.Itoa(trial+1) + " of 2")
		press(kb.Tab, kb.Enter)
		page.Await("Saucer Hunt - Click to start")
		// Where the questions' page comes up, this is its margin.
		on("About trial "+strconv.Itoa(trial+1), chromedp.MouseClickXY(160, 65))
		page.Do(chromedp.Reload())
		press(kb.Tab, strings.Repeat(kb.ArrowRight, 3+trial), kb.Enter)
	}
	on("Before you go")
	press(kb.Tab, "It was <fine>.")
	page.Do(chromedp.Reload())
	press(kb.Tab, kb.Tab, kb.Enter)
	on("Thank you")
	code := page.Text("#code")
	page.Do(chromedp.Navigate(link))
	on("Thank you")

	if got := column(exported(t, s.db, "answers.csv"), "question", "rating", "text"); got != "plays,2, | fun,4, | fun,5, | remarks,,It was <fine>." {
		t.Errorf("the answers are %s", got)
	}
	if got := column(exported(t, s.db, "participants.csv"), "completion_code"); got != code {
		t.Errorf("the codes are %s, and the page has %s", got, code)
	}
	trials := exported(t, s.db, "trials.csv")
	if got := column(trials, "trial", "attempt", "broken"); got != "1,1,true | 1,2,false | 2,1,false" {
		t.Fatalf("the trials are %s", got)
	}
	if last := trials[2]; testkit.Must(strconv.ParseFloat(last["fps"], 64)) <= 0 || trials[1]["targets"] == "0" && last["targets"] == "0" {
		t.Errorf("the last is %v", last)
	}
	checkHandover(t, page, code)
	page.Do(chromedp.Navigate(link + s.StatusPath()))
	checkFitsAPhone(t, page)
}

// checkHandover starts on the last page of someone who has finished.
func checkHandover(t *testing.T, page browsertest.Tab, code string) {
	t.Helper()
	run := func(script, heading string) {
		t.Helper()
		page.Value(script)
		page.Await(heading + " - Short <study>")
		page.Text("main")
	}
	const agree = `document.querySelector("button").click()`
	handOver := func() {
		t.Helper()
		run(`document.querySelector("[href=hand-over]").click()`, "Start as someone else?")
		checkFitsAPhone(t, page)
		run(agree, "Welcome")
	}
	// It stands for another tab, and can be found again by its name.
	const other = `open("", "other").document`
	page.Value(`!open("withdraw", "other")`)
	page.Until(other + `.title.startsWith("Withdraw") && ` + other + `.readyState == "complete"`)
	page.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, cdppage.BringToFront, cdp.Empty{})
		return err
	}))
	checkFitsAPhone(t, page)
	handOver()
	page.Until(other + `.title.startsWith("That page is closed")`)
	checkFitsAPhone(t, page)
	run("history.back()", "That page is closed")
	if text := page.Text("body") + page.Value("location.href"); strings.Contains(text, code) || strings.Contains(text, "/p/") {
		t.Errorf("one Back away is %s", text)
	}
	run(`location = "./"`, "Welcome")
	run(agree, "Before you play")
	checkFitsAPhone(t, page)
	run(`document.querySelector("[value='5']").click()`, "Before you play")
	if page.Value("sessionStorage.length") != "1" {
		t.Error("the draft was not kept")
	}
	handOver()
	if page.Value("sessionStorage.length") != "0" {
		t.Error("the draft is there for the next person")
	}
}

func checkFitsAPhone(t *testing.T, page browsertest.Tab) {
	t.Helper()
	page.Do(chromedp.EmulateViewport(390, 720))
	misfits := page.Value(`[...document.body.querySelectorAll("*")].filter(e => {
		const box = e.getBoundingClientRect(), touched = e.matches("a, button, .scale label");
		return box.width > 0 && (box.right > 390 || parseFloat(getComputedStyle(e).fontSize) < 12 || touched && Math.min(box.width, box.height) < 44);
	}).map(e => e.outerHTML)`)
	if misfits != "" {
		t.Errorf("these do not suit a phone: %q", misfits)
	}
}
