package report

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/testkit"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/results/webpage"
)

func TestAnEarlierPagesFiguresGoAndAUsersStay(t *testing.T) {
	dir := t.TempDir()
	save := func(figures ...string) {
		blocks := lists.Each(figures, func(name string) webpage.Block {
			return figure.Figure{Name: name, Panels: []figure.Panel{figure.Chart{}}}
		})
		page := webpage.Page{Title: `<figure id="mine">`, Sections: []webpage.Section{{Blocks: blocks}}}
		testkit.Succeed(Of(present.Parts{Document: present.Ready[any](nil), Web: present.Ready(page)}).SaveWithoutCSV(dir, ""))
	}
	save("kept", "stale-2")
	testkit.Succeed(os.WriteFile(filepath.Join(dir, webpage.FiguresDir, "mine.svg"), nil, 0o600))
	save("kept")
	got := lists.Each(testkit.Must(os.ReadDir(filepath.Join(dir, webpage.FiguresDir))), os.DirEntry.Name)
	if want := []string{"kept.png", "kept.svg", "mine.svg"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
