package stored

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"saucerhunt/internal/must"
)

func TestALargeDocumentTakesNoRoomForIndents(t *testing.T) {
	const n = 1_000_000
	path := filepath.Join(t.TempDir(), "large.json")
	must.Succeed(Write(path, slices.Repeat([]int{7}, n)))
	if got, want := must.Get(os.Stat(path)).Size(), int64(len("7,")*n+len("[\n")); got != want {
		t.Errorf("%d bytes, want %d", got, want)
	}
}
