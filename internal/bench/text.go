package main

import (
	"net/url"
	"strings"

	"github.com/percent/percent"
)

// planText measures the functions that have no peer against net/url's nearest call.
func planText(kernels string) (cells []*cell) {
	for _, name := range []string{"value", "url", "json", "cjk"} {
		plain, escaped, units := named(name), named(name), named(name)
		escaped.strings, units.strings = nil, nil
		for _, s := range plain.strings {
			escaped.strings = append(escaped.strings, percent.Link.Encode(s))
			units.strings = append(units.strings, must(percent.LegacyEscape(s)))
		}
		call := func(name string, w workload, f func(string) (string, error)) job {
			length := func(s string) int { return len(must(f(s))) }
			return calling(name, w, length, func(s string) bool { return length(s) > 0 })
		}
		unescape := call("PathUnescape", escaped, url.PathUnescape)
		againstUnescape := 1.4
		if name == "cjk" {
			againstUnescape = 1
		}
		add := func(target float64, ours, peer job) {
			row, _, _ := strings.Cut(ours.name, " ")
			ours.size, peer.size = plain.size(), plain.size()
			cells = append(cells, newCell(textTable, kernels+" "+row, name, target, ours, peer))
		}
		add(againstUnescape, call("Normalize", escaped, percent.Normalize), unescape)
		add(againstUnescape, call("Display", escaped, infallible(percent.Display)), unescape)
		add(1, call("LegacyUnescape", units, percent.LegacyUnescape), unescape)
		add(1, call("LegacyEscape", plain, percent.LegacyEscape), call("PathEscape", plain, infallible(url.PathEscape)))
	}
	return cells
}
