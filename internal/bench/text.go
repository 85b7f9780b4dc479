package main

import (
	"io/fs"
	"net/url"
	"slices"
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
		add(againstUnescape, call("Display",
			escaped, func(s string) (string, error) { return percent.Display(s), nil }), unescape)
		add(1, call("LegacyUnescape", units, percent.LegacyUnescape), unescape)
		add(1, call("LegacyEscape", plain, percent.LegacyEscape), call("PathEscape",
			plain, func(s string) (string, error) { return url.PathEscape(s), nil }))
	}
	return cells
}

func planPaths(kernels string) []*cell {
	w := generate("paths", 16384, func(g generator) string { return "/" + percent.S3Key.Encode(g.path()) })
	filePath := func(s string) string { return must(percent.DecodeFilePath(s)) }
	validPath := func(s string) string {
		if name := must(url.PathUnescape(s))[1:]; fs.ValidPath(name) {
			return name
		}
		return ""
	}
	segments := func(s string) []string { return must(percent.DecodeSegments(s)) }
	split := func(s string) []string { return strings.Split(must(url.PathUnescape(s))[1:], "/") }
	agree := func(s string) bool { return filePath(s) == validPath(s) && slices.Equal(segments(s), split(s)) }
	compare := func(name string, ours, peer func(string) int) *cell {
		return newCell(pathsTable, kernels+" "+name, w.name, 1,
			calling(name, w, ours, agree), calling("the peer of "+name, w, peer, agree))
	}
	return []*cell{
		compare("DecodeFilePath",
			func(s string) int { return len(filePath(s)) }, func(s string) int { return len(validPath(s)) }),
		compare("DecodeSegments",
			func(s string) int { return len(segments(s)) }, func(s string) int { return len(split(s)) }),
	}
}
