package main

import (
	"net/url"
	"strings"

	"github.com/percent/percent"
)

// planText measures the functions that have no peer against net/url's nearest call.
func planText(kernels string) (cells []*cell) {
	for _, name := range []string{"token", "url", "json", "cjk", "clean"} {
		plain, escaped, units := named(name), named(name), named(name)
		escaped.strings, units.strings = nil, nil
		for _, s := range plain.strings {
			escaped.strings = append(escaped.strings, percent.Link.Encode(s))
			units.strings = append(units.strings, must(percent.LegacyEscape(s)))
		}
		call := func(name string, w workload, f func(string) (string, error)) job {
			return calling(name, w, func(s string) int { return len(must(f(s))) }, func(s string) bool { return must(f(s)) != "" })
		}
		unescape := call("PathUnescape", escaped, url.PathUnescape)
		add := func(ours job, peer job) {
			row, _, _ := strings.Cut(ours.name, " ")
			ours.size, peer.size = plain.size(), plain.size()
			cells = append(cells, &cell{Table: textTable, Row: kernels + " " + row, Column: name, ours: ours, peers: []job{peer}})
		}
		add(call("Normalize", escaped, percent.Normalize), unescape)
		add(call("Display", escaped, func(s string) (string, error) { return percent.Display(s), nil }), unescape)
		add(call("LegacyUnescape", units, percent.LegacyUnescape), unescape)
		add(call("LegacyEscape", plain, percent.LegacyEscape), call("PathEscape", plain, func(s string) (string, error) { return url.PathEscape(s), nil }))
	}
	return cells
}
