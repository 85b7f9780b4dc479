package main

import (
	"fmt"
	"slices"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/text"
)

// A cell is one figure: our speed as a multiple of the fastest peer's.
type cell struct {
	Table, Row, Column string
	Target             float64 // 0 if there is none
	Ratio              float64

	ours  job
	peers []job
}

func newCell(table, row, column string, target float64, ours job, peers ...job) *cell {
	return &cell{table, row, column, target, 0, ours, peers}
}

const (
	peersTable   = "Times as fast as the faster of net/url and fasthttp (string forms: as net/url)"
	gainsTable   = "AVX-512, times as fast as AVX2"
	scansTable   = "Scans, times as fast as a loop over a [256]bool"
	queriesTable = "Queries, times as fast"
	textTable    = "Text, times as fast as url.PathUnescape (LegacyEscape: as url.PathEscape)"
	aroundTable  = "Around the codec, times as fast as the standard library or the peer that is named"
	sweepTable   = "Each call on each kind of input, times as fast as the standard library"
	utf8Table    = "Decoding that checks for UTF-8, over the same without the check"
	modesTable   = "Encodings with a utf8 mode on short clean values, times as fast as net/url"
	shuffleTable = "One escape in four: speed on shuffled input, over that on a regular pattern"
)

// level is the target of a call that must be no slower than its peer, less the noise of a run.
const level = 0.9

// targets are in the order of the workloads. A workload that a row leaves out has no target.
var targets = map[string][12]float64{
	"AVX2 AppendEncode":        {1, 2, 3, 7, 12, 15, 12, 12, 15, 6.5, 6.5},
	"AVX2 AppendDecode":        {1, 1.8, 2.8, 6.5, 8, 7.5, 11, 2, 8, 4.5, 4.5},
	"AVX2 Encode":              {1.3, 2.5, 2, 3.5, 8, 4, 10, 10, 10},
	"AVX2 Decode":              {1.5, 2.5, 3, 6.5, 9, 6.5, 12, 30, 10},
	"AppendEncode":             {0.9, 0.9, 1.2, 1.2, 1.1, 1, 1.3, 1.2, 1.35}, // AVX-512 over AVX2
	"AppendDecode":             {0.9, 0.9, 1.4, 1.5, 1.3, 1.2, 2.2, 0.95, 2.2},
	"Portable AppendEncode":    {1, 1, 1.5, 2.5, 3, 2.2, 2.8, 1.3, 4},
	"Portable AppendDecode":    {1, 1.2, 1.1, 1.4, 1.2, 1.5, 1.6, 1.2, 1.2},
	"Stand-alone Encode":       {1.1, 1.1, 1.7, 2, 3, 2, 3, 1.2, 4.5, 2, 2},
	"Stand-alone Decode":       {2, 3, 1.8, 2.1, 2.1, 2.2, 2.1, 30, 2, 2, 2},
	"Stand-alone AppendEncode": {0.8, 1, 1.3, 1.9, 2.2, 1.4, 2.2, 1.1, 3},
	"Stand-alone AppendDecode": {1, 1.2, 1.2, 1.1, 1, 1.1, 1, 1.2, 1},
}

// plan lists the cells for a build with the given kernels.
func plan(kernels string) (cells []*cell) {
	ours, ourStrings := appending("RFC3986", percent.RFC3986), onStrings("RFC3986", percent.RFC3986)
	for i, w := range workloads() {
		for _, d := range []direction{encode, decode} {
			add := func(table, row string, target float64, c contender, peers ...contender) {
				cell := newCell(table, row, w.name, target, c.job(d, w))
				for _, p := range peers {
					cell.peers = append(cell.peers, p.job(d, w))
				}
				cells = append(cells, cell)
			}
			addForms := func(name string, appending, onStrings contender) {
				appendRow, stringRow := fmt.Sprint(name, " Append", d), fmt.Sprint(name, " ", d)
				add(peersTable, appendRow, targets[appendRow][i], appending, netQuery, fast)
				add(peersTable, stringRow, targets[stringRow][i], onStrings, netQuery)
			}
			addForms(kernels, ours, ourStrings)
			if kernels == portable {
				addForms("Stand-alone", aloneAppending, alone)
			} else if d == decode && slices.Contains([]string{"value", "json", "cjk"}, w.name) {
				component := onStrings("URIComponent", percent.URIComponent)
				checked := onStrings("checked", text.WithUTF8(percent.RFC3986, codec.UTF8Reject))
				add(utf8Table, kernels+` Decode with utf8 = "reject"`, 0.7, checked, ourStrings)
				add(utf8Table, kernels+" DecodeURIComponent", 0.7, javaScript, component)
			}
			if row := "Append" + string(d); kernels == avx512 {
				j := ours.job(d, w)
				cells = append(cells, newCell(gainsTable, row, w.name, targets[row][i], j, j.on(avx2)))
			}
		}
	}
	cells = slices.Concat(cells, planScans(kernels), planQueries(kernels), planModes(kernels))
	cells = append(cells, planShuffled(kernels, ours)...)
	if kernels == usableKernels()[0] && kernels != portable {
		cells = slices.Concat(cells, planText(kernels), planAround(), planSweep())
	}
	return cells
}

func planShuffled(kernels string, ours contender) (cells []*cell) {
	regular, shuffled := oneInFour(false), oneInFour(true)
	for _, d := range []direction{encode, decode} {
		add := func(row string, target float64, c contender) {
			onShuffled, onRegular := c.job(d, shuffled), c.job(d, regular)
			cells = append(cells, newCell(shuffleTable, row, string(d), target, onShuffled, onRegular))
		}
		add(kernels, 1/1.15, ours)
		if kernels == portable {
			add("net/url", 0, netPath)
		}
	}
	return cells
}
