//go:build !wasm

package champion

import "embed"

//go:embed policies
var files embed.FS

const whyMissing = "no champion is shipped for it"

// The temperatures are set for scores against the script of about 0.4 and 0.2.
func init() {
	for _, e := range []Entry{
		{ID: "assassin-entities", Medium: 12, Easy: 40},
		{ID: "assassination-entities", Medium: 17, Easy: 40},
		{ID: "ratrace-entities", Medium: 22, Easy: 54},
		{ID: "snatch-entities", Medium: 16, Easy: 27},
		// These MLPs are what an export for a flat encoding gives, and what an MLP starts from.
		{ID: "assassin-v1", Medium: 8, Easy: 20},
		{ID: "assassination-v1", Medium: 3.3, Easy: 7},
		{ID: "ratrace-v1", Medium: 5.7, Easy: 10.5},
		{ID: "snatch-v1", Medium: 7.5, Easy: 11},
	} {
		e.File = func() ([]byte, error) { return files.ReadFile("policies/" + e.ID + ".safetensors") }
		Register(e)
	}
}
