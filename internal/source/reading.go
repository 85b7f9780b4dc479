package source

import "github.com/percent/percent/internal/source/syntax"

// A reading turns candidates into sets. It holds all that it learns on the way, so
// that one reading of a file has no effect on another.
type reading struct {
	*File
	budget     *budget
	constants  map[constantKey]value
	evaluating map[*syntax.Definition]bool // to find a definition that leads back to itself
	sets       map[candidateKey][]*Set
}

type constantKey struct {
	*syntax.Definition
	asWritten bool
}

type candidateKey struct {
	*candidate
	asWritten bool
}

func (f *File) newReading() *reading {
	return &reading{
		File:       f,
		budget:     &budget{left: maxSteps},
		constants:  map[constantKey]value{},
		evaluating: map[*syntax.Definition]bool{},
		sets:       map[candidateKey][]*Set{},
	}
}

// read returns c's sets. A set that is refused has its error.
func (r *reading) read(c *candidate, asWritten bool) []*Set {
	key := candidateKey{c, asWritten}
	if sets, isRead := r.sets[key]; isRead {
		return sets
	}
	e := &evaluator{reading: r, asWritten: asWritten, err: r.checkIsWhole(c)}
	var sets []*Set
	if e.err == nil {
		sets = c.form.read(e, c)
	}
	if e.err != nil {
		sets = []*Set{{offset: r.Offset(c.From), err: e.err}}
	}
	for _, s := range sets {
		s.file, s.candidate = r.File, c
		if s.err == nil && !asWritten {
			s.err = r.checkContext(c, s)
		}
	}
	r.sets[key] = sets
	return sets
}

// setsOf returns the sets of the candidates. If a test or a function can be read as a whole, it leaves out
// the sets within it.
func (r *reading) setsOf(candidates []*candidate, asWritten bool) (sets []*Set) {
	readTo := 0
	for _, c := range candidates {
		if c.start < readTo {
			continue
		}
		sets = append(sets, r.read(c, asWritten)...)
		if (c.isCondition() || c.function != nil) && r.read(c, true)[0].err == nil {
			readTo = c.To
		}
	}
	return sets
}
