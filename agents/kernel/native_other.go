//go:build !amd64 || purego

package kernel

func native() []*backend { return nil }
