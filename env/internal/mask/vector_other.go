//go:build !amd64 || purego

package mask

import "github.com/skirmish/skirmish/rules"

const vectors = false

func fillEights(*uint8, *rules.Action, int) { panic("mask: no vector kernel") }
