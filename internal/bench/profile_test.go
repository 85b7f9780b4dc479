package main

import (
	"testing"

	"github.com/percent/percent"
)

// BenchmarkOne is for profiling a single cell, with -bench and -cpuprofile.
func BenchmarkOne(b *testing.B) {
	contenders := []contender{
		appending("append", percent.RFC3986), onStrings("plain", percent.RFC3986),
		javaScript, fast, netQuery, alone, aloneAppending,
	}
	for _, w := range workloads() {
		for _, d := range []direction{encode, decode} {
			for _, c := range contenders {
				if w.name == "binary" && c.name == javaScript.name {
					continue
				}
				b.Run(w.name+"/"+string(d)+"/"+c.name, func(b *testing.B) {
					pass := c.job(d, w).prepare()
					b.SetBytes(int64(w.size()))
					for b.Loop() {
						pass()
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(w.strings)), "ns/string")
				})
			}
		}
	}
}
