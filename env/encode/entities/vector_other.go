//go:build !amd64 || purego

package entities

const vectors = false

func sweepEights(*probes, *site, int, *soundings) { panic("entities: no vector kernel") }
