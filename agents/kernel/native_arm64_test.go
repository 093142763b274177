//go:build !purego

package kernel_test

import (
	"testing"

	"github.com/skirmish/skirmish/agents/kernel"
)

// The other tests would skip NEON, and pass, if it were missing.
func TestARMStartsWithNEON(t *testing.T) {
	if got := kernel.Current(); got != "neon" {
		t.Errorf("the kernel is %s", got)
	}
}
