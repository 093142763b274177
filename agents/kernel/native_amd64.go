//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func native() []*backend {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := assembled("avx2", maxPanel, mulAVX2)
	if !cpu.X86.HasAVX512F {
		return []*backend{avx2}
	}
	// Both use AVX2's vector routines. Those wait on memory, so wider registers would gain them little.
	return []*backend{assembled("avx512", maxPanel, mulAVX512), avx2}
}
