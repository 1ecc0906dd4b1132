package browsertest

import "github.com/chromedp/chromedp"

// OutOfView returns the start of each table, and each text of a plot, that is cut or has to be scrolled sideways in a window of that size.
func (p Tab) OutOfView(width, height int64) []string {
	p.t.Helper()
	p.Do(chromedp.EmulateViewport(width, height))
	found, err := chromedp.Run(p.ctx, chromedp.Evaluate[[]string](`[
		...[document.documentElement, ...document.querySelectorAll(".table")].filter(e => e.scrollWidth > e.clientWidth),
		...[...document.querySelectorAll("svg text")].filter(e => {
			const text = e.getBoundingClientRect(), plot = e.ownerSVGElement.getBoundingClientRect()
			return text.left < plot.left - 1 || text.right > plot.right + 1
		}),
	].map(e => e.textContent.slice(0, 80))`))
	if err != nil {
		p.t.Fatal(err)
	}
	return found
}
