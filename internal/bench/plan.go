package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/text"
)

// A cell is one figure: how many times as fast as the fastest peer ours is.
type cell struct {
	Table, Row, Column string
	Target             float64 // 0 if there is none
	Ratio              float64

	ours  job
	peers []job
}

const (
	peersTable    = "Times as fast as the faster of net/url and fasthttp (string forms: as net/url)"
	gainsTable    = "AVX-512, times as fast as AVX2"
	scansTable    = "Scans, times as fast as a loop over a [256]bool"
	queriesTable  = "Queries, times as fast"
	textTable     = "Text, times as fast as url.PathUnescape (LegacyEscape: as url.PathEscape)"
	pathsTable    = "Paths, times as fast as url.PathUnescape and then fs.ValidPath or strings.Split"
	utf8Table     = "Decoding that checks for UTF-8, over the same without the check"
	modesTable    = "Other modes, times as fast as RFC3986"
	rarerTable    = "Rarer modes and the JavaScript functions, times as fast as net/url"
	variantsTable = "Times as fast as the same kernels with room to spare"
	shuffleTable  = "One escape in four: speed on shuffled input, over that on a regular pattern"
	linearTable   = "Speed at 64 MB, over that at 6.4 MB"
)

// targets are in the order of workloads. One that a row leaves out has none.
var targets = map[string][12]float64{
	"AVX2 AppendEncode":        {1, 2, 3, 7, 12, 15, 12, 12, 15, 6.5, 6.5},
	"AVX2 AppendDecode":        {1, 1.8, 2.8, 6.5, 8, 7.5, 11, 2, 8, 4.5, 4.5},
	"AVX2 Encode":              {1.3, 2.5, 2, 3.5, 8, 4, 10, 10, 10},
	"AVX2 Decode":              {1.5, 2.5, 3, 6.5, 9, 6.5, 12, 30, 10},
	"AppendEncode":             {0.9, 0.9, 1.2, 1.2, 1.1, 1, 1.3, 1.2, 1.35}, // AVX-512 over AVX2
	"AppendDecode":             {0.9, 0.9, 1.4, 1.5, 1.3, 1.2, 2.2, 0.95, 2.2},
	"Portable AppendEncode":    {1, 1, 1.5, 2.5, 3, 2.2, 2.8, 1.3, 4},
	"Portable AppendDecode":    {1, 1.2, 1.1, 1.4, 1.2, 1.5, 1.6, 1.2, 1.2},
	"Stand-alone Encode":       {1.05, 1, 1.3, 1.4, 2, 1.2, 2, 0.9, 2.3},
	"Stand-alone Decode":       {1.2, 3, 1.5, 1.5, 1.7, 1.3, 1.6, 30, 1.6},
	"Stand-alone AppendEncode": {0.85, 0.85, 1.3, 1.6, 1.6, 1.3, 1.6, 0.85, 2},
	"Stand-alone AppendDecode": {0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9},
}

// plan lists the cells for a build with the given kernels.
func plan(kernels string) (cells []*cell) {
	ours, ourStrings := appending("RFC3986", percent.RFC3986), onStrings("RFC3986", percent.RFC3986)
	exact := ours
	exact.name, exact.exactRoom = "exact", true
	for i, w := range workloads() {
		for _, d := range []direction{encode, decode} {
			add := func(table, row string, target float64, c contender, peers ...contender) {
				cell := &cell{Table: table, Row: row, Column: w.name, Target: target, ours: c.job(d, w)}
				for _, p := range peers {
					cell.peers = append(cell.peers, p.job(d, w))
				}
				cells = append(cells, cell)
			}
			appendRow, stringRow, aloneRow := fmt.Sprint(kernels, " Append", d), fmt.Sprint(kernels, " ", d), fmt.Sprint("Stand-alone ", d)
			add(peersTable, appendRow, targets[appendRow][i], ours, netQuery, fast)
			add(peersTable, stringRow, targets[stringRow][i], ourStrings, netQuery)
			if kernels == portable {
				add(peersTable, aloneRow, targets[aloneRow][i], alone, netQuery)
				aloneRow = fmt.Sprint("Stand-alone Append", d)
				add(peersTable, aloneRow, targets[aloneRow][i], aloneAppending, netQuery, fast)
			} else if d == decode && slices.Contains([]string{"value", "json", "cjk"}, w.name) {
				component := onStrings("URIComponent", percent.URIComponent)
				add(utf8Table, kernels+` Decode with utf8 = "reject"`, 0.7, onStrings("checked", text.WithUTF8(percent.RFC3986, codec.UTF8Reject)), ourStrings)
				add(utf8Table, kernels+" DecodeURIComponent", 0.7, javaScript, component)
			}
			if row := "Append" + string(d); kernels == avx512 {
				cells = append(cells, &cell{
					Table: gainsTable, Row: row, Column: w.name, Target: targets[row][i],
					ours: ours.job(d, w), peers: []job{ours.job(d, w).on(avx2)},
				})
			}
			if *long {
				add(variantsTable, appendRow+", exact room", 0.5, exact, ours)
			}
			if *long && kernels != portable {
				planModes(add, kernels, d, w, ours)
			}
		}
	}
	cells = slices.Concat(cells, planScans(kernels), planQueries(kernels), planShuffled(kernels, ours))
	if kernels == usableKernels()[0] && kernels != portable {
		cells = slices.Concat(cells, planText(kernels), planPaths(kernels))
	}
	if *long {
		cells = append(cells, planLinear(kernels)...)
	}
	return cells
}

func planShuffled(kernels string, ours contender) (cells []*cell) {
	regular, shuffled := oneInFour(false), oneInFour(true)
	for _, d := range []direction{encode, decode} {
		add := func(row string, target float64, c contender) {
			cells = append(cells, &cell{
				Table: shuffleTable, Row: row, Column: string(d), Target: target,
				ours: c.job(d, shuffled), peers: []job{c.job(d, regular)},
			})
		}
		add(kernels, 1/1.15, ours)
		if kernels == portable {
			add("net/url", 0, netPath)
		}
	}
	return cells
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func planModes(add func(table, row string, target float64, c contender, peers ...contender), kernels string, d direction, w workload, ours contender) {
	form := "Append" + string(d)
	add(modesTable, kernels+" GoQuery "+form, 1/1.25, appending("GoQuery", percent.GoQuery), ours)
	add(modesTable, kernels+" Form "+form, 1/1.25, appending("Form", percent.Form), ours)
	if d == decode {
		add(modesTable, kernels+" Lenient "+form, 1/1.25, appending("lenient", percent.RFC3986.Lenient()), ours)
	}
	if w.name != "binary" && w.name != "key" {
		target := 1.5
		if w.name == "json" {
			target = 5
		}
		add(rarerTable, kernels+" "+string(d)+"URIComponent", target, javaScript, netPath)
	}
	if slices.Contains([]string{"url", "json", "prose"}, w.name) {
		name, enc := "URI", percent.URI
		if d == encode {
			name, enc = "Link", percent.Link
		}
		rare := onStrings(name, enc)
		rare.lossy = true
		add(rarerTable, kernels+" "+name+" "+string(d), 2, rare, netQuery)
		add(rarerTable, kernels+" bytes above 0x7F bare, "+string(d), 2, onStrings("high", highBare()), netQuery)
	}
}

func highBare() *codec.Encoding {
	return must(codec.New(percent.Unreserved.Union(byteset.High), codec.Options{}))
}

func planLinear(kernels string) (cells []*cell) {
	strict, lenient := appending("", percent.RFC3986), appending("", percent.RFC3986.Lenient())
	for _, worst := range []struct {
		name, unit, end string
		c               contender
		d               direction
	}{
		{"encode all %", "%", "", strict, encode},
		{"decode text", "ab%20", "", strict, decode},
		{"malformed at the end", "ab%20", "%", strict, decode},
		{"lenient, all %", "%", "", lenient, decode},
		{"lenient, all broken", "%4z", "", lenient, decode},
	} {
		sized := func(size int) job {
			return job{fmt.Sprint(worst.name, size), size, func() func() {
				input := strings.Repeat(worst.unit, size/len(worst.unit)) + worst.end
				return worst.c.pass(worst.d, []string{input}, []string{strings.Repeat(input, 3)})
			}}
		}
		cells = append(cells, &cell{
			Table: linearTable, Row: kernels, Column: worst.name, Target: 0.5,
			ours: sized(64_000_000), peers: []job{sized(6_400_000)},
		})
	}
	return cells
}
