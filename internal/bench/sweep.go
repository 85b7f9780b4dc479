package main

import (
	"cmp"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
	"github.com/percent/percent/codec/charset"
)

// A sweptCall is an exported call, and what a user would otherwise write with the standard library.
type sweptCall struct {
	name       string
	input      func(plain string) string // nil if it takes the plain text
	canFail    bool                      // it and its peer refuse a malformed escape
	ours, peer call
}

// noTarget is for the figures that are only reported: on empty input, malformed input and streams of a few
// bytes. They differ from the peer's by nanoseconds, or pay for an error's offset.
const noTarget = 0

// target returns the call's target on well-formed input.
func (c sweptCall) target(w workload) float64 {
	isStream := c.name == "NewEncoder" || c.name == "NewDecoder"
	if w.name == empty.name || isStream && w.name == "key" {
		return noTarget
	}
	return level
}

// planSweep times each call on each kind of input, to find one that loses to the standard library.
func planSweep() (cells []*cell) {
	phrases := scripts[2].phrases()
	phrases.name = "phrases"
	inputs := []workload{empty, named("key"), named("value"), phrases, named("json"), named("mixed")}
	for _, c := range slices.Concat(sweptOnText(), sweptOnPaths(), sweptOnQueries()) {
		add := func(w workload, target float64) {
			isRight := c.ours.failsAs(c.peer)
			ours, peer := c.ours.on("swept "+c.name, w, isRight), c.peer.on("peer of swept "+c.name, w, isRight)
			cells = append(cells, newCell(sweepTable, c.name, w.name, target, ours, peer))
		}
		for _, w := range inputs {
			w.strings = w.strings[:min(len(w.strings), (256<<10)/(1+w.size()/len(w.strings)))]
			if c.input != nil && w.name != empty.name {
				w = w.mapped(c.input)
			}
			add(w, c.target(w))
			if c.canFail && (w.name == "value" || w.name == "json") {
				w = w.mapped(withBadEscape)
				w.name = "bad " + w.name
				add(w, noTarget)
			}
		}
	}
	return cells
}

func sweptOnText() []sweptCall {
	encode, escape := percent.RFC3986.Encode, infallible(url.PathEscape)
	units := func(s string) string { return must(percent.LegacyEscape(s)) }
	gb18030 := must(charset.New("gb18030", percent.RFC3986))
	encoder, decoder := simplifiedchinese.GB18030.NewEncoder(), simplifiedchinese.GB18030.NewDecoder()
	reserved := percent.Reserved.String()
	return []sweptCall{
		{"Encode", nil, false, infallible(encode), escape},
		{"Decode", encode, true, percent.RFC3986.Decode, url.PathUnescape},
		{"Form.Decode", percent.Form.Encode, true, percent.Form.Decode, url.QueryUnescape},
		{"Baggage.Encode", nil, false, infallible(percent.Baggage.Encode), escape},
		{"Baggage.Decode", percent.Baggage.Encode, true, percent.Baggage.Decode, url.PathUnescape},
		{"EncodeURIComponent", nil, false, percent.EncodeURIComponent, escape},
		{"DecodeURIComponent", encode, true, percent.DecodeURIComponent, url.PathUnescape},
		{"EncodeURI", nil, false, percent.EncodeURI, escape},
		{"DecodeURI", percent.URI.Encode, true, percent.DecodeURI, url.PathUnescape},
		{"LegacyEscape", nil, false, percent.LegacyEscape, escape},
		{"LegacyUnescape", units, false, percent.LegacyUnescape, unescapeUnits},
		{"Normalize", encode, true, percent.Normalize, url.PathUnescape},
		{"Display", encode, false, infallible(percent.Display), url.PathUnescape},
		{"Truncate", encode, false, truncateToHalf, url.PathUnescape},
		{"NewEncoder", nil, false, writeEncoded, escapeAndWrite},
		{"NewDecoder", encode, true, readDecoded, readAndUnescape},
		{"ValidUTF8", nil, false, passing(codec.ValidUTF8), passing(utf8.ValidString)},
		{
			"Set.Index", encode, false,
			passing(func(s string) bool { return percent.Reserved.Index(s) < 0 }),
			passing(func(s string) bool { return !strings.ContainsAny(s, reserved) }),
		},
		{
			"charset Encode", nil, false, gb18030.Encode,
			func(s string) (string, error) { return url.PathEscape(must(encoder.String(s))), nil },
		},
		{
			"charset Decode", func(s string) string { return must(gb18030.Encode(s)) }, true, gb18030.Decode,
			func(s string) (string, error) {
				decoded, err := url.PathUnescape(s)
				return must(decoder.String(decoded)), err
			},
		},
	}
}

func sweptOnPaths() []sweptCall {
	path := func(s string) string { return asPath("a " + strings.NewReplacer("/", " ", ".", "-").Replace(s)) }
	return []sweptCall{
		{
			"EncodeSegments", nil, false,
			func(s string) (string, error) { return percent.EncodeSegments(directory, cmp.Or(s, "a")) },
			func(s string) (string, error) { return "/" + url.PathEscape(directory) + "/" + url.PathEscape(s), nil },
		},
		{"DecodeSegments", path, true, lastSegment, unescapeLastSegment},
		{"DecodeFilePath", path, true, percent.DecodeFilePath, unescapeFilePath},
		{"EscapedPath", nil, false, onURL(percent.EscapedPath), onURL((*url.URL).EscapedPath)},
	}
}

const directory = "files"

func sweptOnQueries() []sweptCall {
	query := func(s string) string { return "id=7&q=" + percent.RFC3986.Encode(s) + "&page=1" }
	edit := func(change func(url.Values)) call {
		return func(s string) (string, error) {
			values, err := url.ParseQuery(s)
			change(values)
			return values.Encode(), err
		}
	}
	setPage, deletePage := edit(func(v url.Values) { v.Set("page", "2") }), edit(func(v url.Values) { v.Del("page") })
	isKept := func(key string) bool { return key != "page" }
	return []sweptCall{
		{"ParseQuery", query, true, getting(percent.ParseQuery), getValue},
		{"ParseForm", query, false, getting(percent.ParseForm), getValue},
		{"RawParam", query, false, rawParam, getValue},
		{"SetParam", query, false, setParam, setPage},
		{"DelParam", query, false, infallible(func(s string) string { return percent.DelParam(s, "page") }),
			deletePage},
		{
			"FilterParams", query, false,
			infallible(func(s string) string { return percent.FilterParams(s, isKept) }), deletePage,
		},
		{"Query.Add and String", nil, false, building((*percent.Query).Add, percent.Query.String), buildValues},
		{"Query.Set and String", nil, false, building((*percent.Query).Set, percent.Query.String), buildValues},
		{"Query.Add and Form", nil, false, building((*percent.Query).Add, percent.Query.Form), buildValues},
		{"Query.Add and Canonical", nil, false, building((*percent.Query).Add, percent.Query.Canonical), buildValues},
		{
			"QueryOf and String", nil, false,
			infallible(func(s string) string { return percent.QueryOf(valuesWith(s)).String() }), buildValues,
		},
		{
			"ParseQuery and Values", query, false,
			infallible(func(s string) string { return must(percent.ParseQuery(s)).Values().Get("q") }), getValue,
		},
	}
}

// passing turns a test into a call that returns its input if the test passes.
func passing(test func(string) bool) call {
	return func(s string) (string, error) {
		if test(s) {
			return s, nil
		}
		return "", nil
	}
}

// unescapeUnits reads %XX and %uXXXX with strconv, because the standard library has no unescape.
func unescapeUnits(s string) (string, error) {
	if !strings.Contains(s, "%") {
		return s, nil
	}
	return strconv.Unquote(`"` + unitsAsGo.Replace(s) + `"`)
}

var unitsAsGo = strings.NewReplacer("%u", `\u`, "%", `\u00`)

var discard = io.Discard // as a variable, it hides its type from the compiler

func writeEncoded(s string) (string, error) {
	w := percent.RFC3986.NewEncoder(discard)
	_, err := io.WriteString(w, s)
	return "", cmp.Or(err, w.Close())
}

func escapeAndWrite(s string) (string, error) {
	_, err := discard.Write([]byte(url.PathEscape(s)))
	return "", err
}

func getting(parse func(string) (percent.Query, error)) call {
	return func(s string) (string, error) {
		q, err := parse(s)
		value, _ := q.Get("q")
		return value, err
	}
}

func rawParam(s string) (string, error) {
	value, _ := percent.RawParam(s, "q")
	return value, nil
}

func getValue(s string) (string, error) {
	values, err := url.ParseQuery(s)
	return values.Get("q"), err
}

// building makes a call that builds a query of three pairs, and writes it.
func building(put func(q *percent.Query, key, value string), write func(percent.Query) string) call {
	var q percent.Query
	return func(s string) (string, error) {
		q = nil
		put(&q, "id", "7")
		put(&q, "q", s)
		put(&q, "page", "1")
		return write(q), nil
	}
}

func valuesWith(s string) url.Values {
	values := url.Values{}
	values.Set("id", "7")
	values.Set("q", s)
	values.Set("page", "1")
	return values
}

func buildValues(s string) (string, error) { return valuesWith(s).Encode(), nil }
