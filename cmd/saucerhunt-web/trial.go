//go:build js

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"syscall/js"
	"time"

	"saucerhunt/arcade"
	"saucerhunt/internal/browser"
	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/webclient"
)

var errUnreachable = errors.New("the server cannot be reached")

// errStale means that the attempt has been used, as in another tab.
var errStale = errors.New("this attempt is over")

// playTrial plays one game of a study, and returns to the participant's page.
func playTrial(ctx context.Context) error {
	location := js.Global().Get("location")
	query := location.Get("search").String()
	if err := playAttempt(ctx, query); err != nil && !errors.Is(err, errStale) {
		return err
	}
	location.Call("replace", "../")
	select {} // the browser may still call back, until the page has gone
}

func playAttempt(ctx context.Context, query string) error {
	answer, err := post(relativeURL(webclient.BeginPath+query), nil)
	if err != nil {
		return err
	}
	var trial webclient.Trial
	if err := json.Unmarshal(answer, &trial); err != nil {
		return fmt.Errorf("the server's answer cannot be read (%w)", err)
	}
	menu, err := netplay.ParseMenu(trial.Menu)
	if err != nil {
		return err
	}
	var report url.Values
	reportFrames := func(perSecond float64, longest time.Duration) {
		report = url.Values{webclient.FPSField: {fmt.Sprint(perSecond)}, webclient.LongestFrameField: {fmt.Sprint(numeric.Millis(longest))}}
		// A beacon outlives its page.
		js.Global().Get("navigator").Call("sendBeacon", relativeURL(webclient.FramesPath+query), js.Global().Get("URLSearchParams").New(report.Encode()))
	}
	app, err := arcade.NewTrial(arcade.Trial{Caption: trial.Caption, Practice: trial.Practice, Dial: dialer(query), Menu: menu, ReportFrames: reportFrames})
	if err != nil {
		return err
	}
	if err := show(ctx, app); err != nil {
		return err
	}
	const tries = 4
	for try := 1; ; try++ {
		if _, err = post(relativeURL(webclient.EndPath+query), report); !errors.Is(err, errUnreachable) || try == tries {
			return err
		}
		time.Sleep(time.Second)
	}
}

func post(address string, form url.Values) ([]byte, error) {
	const firstRedirect, notFound, conflict = 300, 404, 409
	switch answer, err := browser.Post(address, form.Encode()); {
	case err != nil:
		return nil, errUnreachable
	case answer.Status < firstRedirect:
		return []byte(answer.Body), nil
	case answer.Status == conflict, answer.Status == notFound:
		return nil, errStale
	case !strings.HasPrefix(answer.ContentType, "text/plain"): // a proxy's own page
		return nil, errUnreachable
	default:
		return nil, errors.New(strings.TrimRight(answer.Body, ".\n"))
	}
}
