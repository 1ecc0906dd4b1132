package browsertest

import (
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Download repeats the action until the page has saved a JSON file, and returns its path.
func (p Tab) Download(save Action) string {
	p.t.Helper()
	dir := p.t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	for ; err == nil; time.Sleep(time.Second) {
		if saved, _ := filepath.Glob(filepath.Join(dir, "*.json")); saved != nil { // the pattern is sound
			return saved[0]
		}
		err = chromedp.Do(p.ctx, save)
	}
	p.t.Fatal(err)
	return ""
}

// Choose gives a file to the chooser that the action opens.
func (p Tab) Choose(path string, open Action) {
	p.t.Helper()
	if _, err := chromedp.Call(p.ctx, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true}); err != nil {
		p.t.Fatal(err)
	}
	chooser, err := chromedp.Run(p.ctx, chromedp.WaitEvent(page.FileChooserOpened, nil, open))
	if err == nil {
		_, err = chromedp.Call(p.ctx, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{path}, BackendNodeID: chooser.BackendNodeID})
	}
	if err != nil {
		p.t.Fatal(err)
	}
}
