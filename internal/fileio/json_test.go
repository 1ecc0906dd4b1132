package fileio

import (
	"slices"
	"testing"

	"saucerhunt/internal/testkit"
)

func TestALargeDocumentTakesNoRoomForIndents(t *testing.T) {
	const n = 1_000_000
	if got, want := len(testkit.Must(EncodeJSON(slices.Repeat([]int{7}, n)))), len("7,")*n+len("[\n"); got != want {
		t.Errorf("%d bytes, want %d", got, want)
	}
}
