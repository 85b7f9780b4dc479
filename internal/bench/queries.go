package main

import (
	"net/url"
	"reflect"

	"github.com/valyala/fasthttp"

	"github.com/percent/percent"
)

// queries have 3 to 10 pairs. A form has one value of JSON among them.
func queries(name string) workload {
	values, tokens, documents := named("value").strings, named("token").strings, named("json").strings
	return generate(name, 1024, func(g generator) string {
		q := make(percent.Query, g.between(3, 10))
		for i := range q {
			from := [][]string{values, tokens, tokens}[g.IntN(3)]
			q[i] = percent.Param{Key: g.key(g.between(3, 7)), Value: from[g.IntN(len(from))]}
		}
		if name == "form" {
			q[g.IntN(len(q))].Value = documents[g.IntN(len(documents))]
		}
		return q.String()
	})
}

func planQueries(kernels string) (cells []*cell) {
	for i, name := range []string{"search", "form"} {
		w := queries(name)
		agrees := func(s string) bool {
			return reflect.DeepEqual(must(percent.ParseQuery(s)).Values(), must(url.ParseQuery(s)))
		}
		add := func(row string, targets [2]float64, ours, peer job) {
			target := targets[i]
			if kernels == portable {
				target = 0
			}
			cells = append(cells, newCell(queriesTable, kernels+" "+row, name, target, ours, peer))
		}
		add("ParseQuery, to url.ParseQuery", [2]float64{2.5, 5},
			calling("ParseQuery", w, func(s string) int { return len(must(percent.ParseQuery(s))) }, agrees),
			calling("url.ParseQuery", w, func(s string) int { return len(must(url.ParseQuery(s))) }, agrees))

		same := func(s string) bool { return sizeByParams(s) == sizeByArgs(s) }
		add("Params, to a reused fasthttp.Args",
			[2]float64{1.2, 4}, calling("Params", w, sizeByParams, same), calling("Args", w, sizeByArgs, same))

		add("Query.String, to url.Values.Encode", [2]float64{3, 5},
			writing("Query.String", w, percent.ParseQuery, percent.Query.String),
			writing("Values.Encode", w, url.ParseQuery, url.Values.Encode))
	}
	return cells
}

func sizeByParams(s string) (n int) {
	for p := range percent.Params(s) {
		n += len(p.Key) + len(p.Value)
	}
	return n
}

var args fasthttp.Args

func sizeByArgs(s string) (n int) {
	args.Parse(s)
	for key, value := range args.All() {
		n += len(key) + len(value)
	}
	return n
}

func writing[Q any](name string, w workload, parse func(string) (Q, error), write func(Q) string) job {
	return job{name + " " + w.name, w.size(), func() func() {
		parsed := make([]Q, len(w.strings))
		for i, s := range w.strings {
			if parsed[i] = must(parse(s)); !reflect.DeepEqual(must(parse(write(parsed[i]))), parsed[i]) {
				panic(name + " does not round-trip")
			}
		}
		return func() {
			for _, q := range parsed {
				sink = write(q)
			}
		}
	}}
}
