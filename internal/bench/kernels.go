package main

import (
	_ "unsafe" // for linkname: the choice of kernels is not part of the codec's API
)

const avx512, avx2, portable = "AVX-512", "AVX2", "Portable"

//go:linkname usableKernels github.com/percent/percent/codec.usableKernels
func usableKernels() []string

//go:linkname use github.com/percent/percent/codec.use
func use(kernels string) (restore func())

// on returns a job that runs j with other kernels.
func (j job) on(kernels string) job {
	return job{j.name + " on " + kernels, j.size, func() func() {
		pass := j.prepare()
		return func() {
			defer use(kernels)()
			pass()
		}
	}}
}
