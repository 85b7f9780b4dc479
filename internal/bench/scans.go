package main

import "github.com/percent/percent"

var unreserved [256]bool

func init() {
	for b := range percent.Unreserved.All() {
		unreserved[b] = true
	}
}

func spanByTable(s string) (n int) {
	for n < len(s) && unreserved[s[n]] {
		n++
	}
	return n
}

func spanByContains(s string) (n int) {
	for n < len(s) && percent.Unreserved.Contains(s[n]) {
		n++
	}
	return n
}

func spanAlone(s string) int { return Unreserved.Span(s) }

func planScans(kernels string) (cells []*cell) {
	for i, name := range []string{"key", "token", "clean"} {
		w := named(name)
		add := func(row string, target float64, span func(string) int) {
			whole := func(s string) bool { return span(s) == len(s) }
			ours, peer := calling(row, w, span, whole), calling("[256]bool", w, spanByTable, whole)
			cells = append(cells, newCell(scansTable, row, name, target, ours, peer))
		}
		span := func(s string) int { return percent.Unreserved.Span(s) }
		if kernels != portable {
			add(kernels+" Span", []float64{0.9, 1.8, 14}[i], span)
			continue
		}
		add("Portable Span", level, span)
		add("A loop over Contains", 0, spanByContains)
		add("Stand-alone Span", level, spanAlone)
	}
	return cells
}
