package main

import (
	"os"
	"slices"

	"github.com/percent/percent/spec"
)

// A scope is the specs in which names are looked up: the given one, if any,
// and then the standard one.
type scope []*spec.Spec

func (p *process) scope(file string) (scope, error) {
	if file == "" {
		return scope{p.standard}, nil
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	s, err := spec.Read(file, f)
	return scope{s, p.standard}, err
}

// A jsPair is two of JavaScript's functions, and the standard entry behind them.
type jsPair struct {
	names []string
	entry string
}

var jsPairs = []jsPair{
	{[]string{"encodeURIComponent", "decodeURIComponent"}, "URIComponent"},
	{[]string{"encodeURI", "decodeURI"}, "URI"},
	{[]string{"escape", "unescape", "LegacyEscape", "LegacyUnescape"}, "JSEscape"},
}

// find returns the entry that a name means, and whether it names it by way of
// a JavaScript function.
func (s scope) find(name string) (e *spec.Entry, isFunction bool, err error) {
	e, err = spec.Find(name, s...)
	if err == nil && e.Name == name {
		return e, false, nil
	}
	inSpec := slices.ContainsFunc(s[0].Entries, func(e *spec.Entry) bool { return spec.Fold(e.Name) == spec.Fold(name) })
	for _, pair := range jsPairs {
		for _, function := range pair.names {
			if function == name || !inSpec && spec.Fold(function) == spec.Fold(name) {
				e, err = spec.Find(pair.entry, s[len(s)-1])
				return e, true, err
			}
		}
	}
	return e, false, err
}

// findAll keeps the order of the names, and drops repeats.
func (s scope) findAll(names []string) (entries []*spec.Entry, err error) {
	for _, name := range names {
		e, _, err := s.find(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(entries, e) {
			entries = append(entries, e)
		}
	}
	return entries, nil
}
