//go:build !purego

package mask

import (
	"golang.org/x/sys/cpu"

	"github.com/skirmish/skirmish/rules"
)

var vectors = cpu.X86.HasAVX2

//go:noescape
func fillEights(mask *uint8, menu *rules.Action, n int)
