package main

import (
	"fmt"

	"github.com/percent/percent"
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/text"
)

// planModes times the encodings that have a utf8 mode on short clean values, where a check for UTF-8 would
// cost the most.
func planModes(kernels string) (cells []*cell) {
	add := func(name string, appending, onStrings contender) {
		for _, w := range []workload{named("key"), named("token")} {
			for _, d := range []direction{encode, decode} {
				peer := netPath.job(d, w)
				cells = append(cells,
					newCell(modesTable, fmt.Sprint(name, " Append", d), w.name, level, appending.job(d, w), peer),
					newCell(modesTable, fmt.Sprint(name, " ", d), w.name, level, onStrings.job(d, w), peer))
			}
		}
	}
	addCodec := func(name string, e *codec.Encoding) { add(kernels+" "+name, appending(name, e), onStrings(name, e)) }
	addCodec("Baggage", percent.Baggage)
	addCodec(`utf8 = "reject"`, text.WithUTF8(percent.RFC3986, codec.UTF8Reject))
	if kernels == portable {
		add("Stand-alone Baggage",
			contender{name: "baggage append", appendEncode: Baggage.AppendEncode, appendDecode: Baggage.AppendDecode},
			contender{name: "baggage", encode: Baggage.Encode, decode: Baggage.Decode})
	}
	return cells
}
