package main

import (
	"cmp"
	"runtime"
	"slices"
	"time"
)

const (
	rounds = 11
	spell  = time.Millisecond // the least that one timing lasts
)

// measure fills in the ratios. The jobs of a column take turns, so that a slow
// moment of the machine falls on all of them.
func measure(cells []*cell) {
	columns := map[string][]*cell{}
	for _, c := range cells {
		columns[c.Column] = append(columns[c.Column], c)
	}
	for _, column := range columns {
		var jobs []job
		passes := map[string]func(){}
		for _, c := range column {
			for _, j := range append([]job{c.ours}, c.peers...) {
				if passes[j.name] == nil {
					jobs, passes[j.name] = append(jobs, j), j.prepare()
				}
			}
		}
		runtime.GC()
		times := map[string][]float64{}
		for range rounds {
			for _, j := range jobs {
				times[j.name] = append(times[j.name], timePass(passes[j.name])/float64(j.size))
			}
		}
		for _, c := range column {
			byTime := func(a, b job) int { return cmp.Compare(median(times[a.name]), median(times[b.name])) }
			fastest := slices.MinFunc(c.peers, byTime)
			ratios := slices.Clone(times[fastest.name])
			for i := range ratios {
				ratios[i] /= times[c.ours.name][i]
			}
			c.Ratio = median(ratios)
		}
	}
}

func timePass(pass func()) float64 {
	start := time.Now()
	pass()
	if first := time.Since(start); first > 10*spell {
		return float64(first) // too long for cold caches to matter
	}
	start, n := time.Now(), 0
	for ; n == 0 || time.Since(start) < spell; n++ {
		pass()
	}
	return float64(time.Since(start)) / float64(n)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
