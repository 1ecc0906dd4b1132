package report

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"saucerhunt/internal/figure"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/must"
	"saucerhunt/internal/present"
	"saucerhunt/internal/webpage"
)

func TestAnEarlierPagesFiguresGoAndAUsersStay(t *testing.T) {
	dir := t.TempDir()
	save := func(figures ...string) {
		blocks := lists.Each(figures, func(name string) webpage.Block {
			return figure.Figure{Name: name, Panels: []figure.Panel{figure.Chart{}}}
		})
		page := webpage.Page{Title: `<figure id="mine">`, Sections: []webpage.Section{{Blocks: blocks}}}
		must.Succeed(Of(present.Parts{Document: present.Ready[any](nil), Web: present.Ready(page)}).SaveWithoutCSV(dir, ""))
	}
	save("kept", "stale-2")
	must.Succeed(os.WriteFile(filepath.Join(dir, webpage.FiguresDir, "mine.svg"), nil, 0o600))
	save("kept")
	got := lists.Each(must.Get(os.ReadDir(filepath.Join(dir, webpage.FiguresDir))), os.DirEntry.Name)
	if want := []string{"kept.png", "kept.svg", "mine.svg"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
