package main

import (
	"os"
	"path/filepath"
	"testing"

	"saucerhunt/replay"
)

func TestItSavesAHeatMapAndAReplayThatVerifies(t *testing.T) {
	folder := t.TempDir()
	if err := run(t.Context(), folder); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(folder, "figures", "gain-map.pdf")); err != nil {
		t.Error(err)
	}
	saved, err := replay.Load(filepath.Join(folder, "replay.json"))
	if err != nil {
		t.Fatal(err)
	}
	if err := saved.Verify(t.Context()); err != nil || len(saved.Exits) == 0 {
		t.Errorf("with %d exits: %v", len(saved.Exits), err)
	}
}
