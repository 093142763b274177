package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestCommittedTilesAreWhatTheGeneratorWrites(t *testing.T) {
	for name, want := range generate() {
		got, err := os.ReadFile(filepath.Join("..", "..", name))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate ./agents/kernel", name)
		}
	}
}
