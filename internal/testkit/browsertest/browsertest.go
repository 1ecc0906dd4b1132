// Package browsertest drives a headless Chromium for tests.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// An Action is one thing to do to a page.
type Action = chromedp.Action[chromedp.Void]

// findChromium skips the test if it cannot, unless in CI.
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

// BuildClient returns a folder with the browser client in it, if there is a browser to run that.
func BuildClient(t *testing.T) string {
	findChromium(t)
	dir := t.TempDir()
	if output, err := exec.CommandContext(t.Context(), "go", "run", "saucerhunt/cmd/webbuild", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return dir
}

// A Tab is a page of 320 by 180 in a browser of the test's own. A larger one is more work for software GL.
type Tab struct {
	t   *testing.T
	ctx context.Context
}

// Host is a made-up name for loopback. A page that is served from it over HTTP has no more rights than on another machine.
const Host = "saucers.test"

// Open shows an address of loopback, whatever its certificate, after any other actions.
func Open(t *testing.T, url string, first ...Action) Tab {
	ctx, cancel := context.WithTimeout(context.Background(), 4*time.Minute)
	t.Cleanup(cancel)
	ctx, stop := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium(t)), chromedp.WSURLReadTimeout(2*time.Minute), chromedp.IgnoreCertErrors,
		// Optimizing the WebAssembly takes longer than a test plays.
		chromedp.Flag("js-flags", "--liftoff-only"),
		// It draws with no GPU, and reaches nothing but loopback.
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP "+Host+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	tab := Tab{t, ctx}
	tab.Do(chromedp.EmulateViewport(320, 180), OnEveryPage(drawSlowly))
	tab.Do(append(first, chromedp.Navigate(url))...)
	return tab
}

// drawSlowly holds each page to ten frames a second, or software GL would take every core from the other tests.
const drawSlowly = `{ const request = requestAnimationFrame; requestAnimationFrame = draw => setTimeout(() => request(draw), 100) }`

// OnEveryPage runs a script before those of each page that is opened from then on.
func OnEveryPage(script string) Action {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
		return err
	})
}

// Value returns that of a script, as text.
func (p Tab) Value(script string) string {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+script+")"))
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

// Until repeats the actions until a script is true.
func (p Tab) Until(script string, meanwhile ...Action) {
	p.t.Helper()
	for ; p.Value(script) != "true"; time.Sleep(300 * time.Millisecond) {
		p.Do(meanwhile...)
	}
}

// Do ends the test if an action fails.
func (p Tab) Do(actions ...Action) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.t.Fatal(err)
	}
}

// Text returns that of an element.
func (p Tab) Text(selector string) string {
	p.t.Helper()
	text, err := chromedp.Run(p.ctx, chromedp.Text(selector))
	if err != nil {
		p.t.Fatal(err)
	}
	return text
}

// Await repeats the actions until the page has that title. While one page gives way to the next, either may fail.
func (p Tab) Await(want string, meanwhile ...Action) {
	p.t.Helper()
	for last := ""; ; time.Sleep(200 * time.Millisecond) {
		title, err := chromedp.Run(p.ctx, chromedp.Title())
		switch {
		case p.ctx.Err() != nil:
			p.t.Fatalf("waiting for %q, and on %q: %v", want, last, err)
		case err != nil:
			continue
		case title == want:
			return
		case title == "Saucer Hunt has stopped":
			p.t.Fatal(p.Text("#status"))
		}
		last, _ = title, chromedp.Do(p.ctx, meanwhile...)
	}
}
