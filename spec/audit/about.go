package audit

import (
	"fmt"
	"strings"

	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/internal/rfc"
)

// About says in plain words what a claim names, with the section that defines it.
func (a *Auditor) About(claim string) string {
	grammar, rule, isRule := strings.Cut(strings.ToLower(claim), ":")
	if !isRule {
		e, err := spec.Find(claim, a.own, a.standard)
		if err != nil {
			return "the core rules of ABNF (RFC 5234, Appendix B.1)"
		}
		return aboutEntry(e)
	}
	if a.isAdded(claim) {
		return "the grammar that is given as " + grammar
	}
	for _, e := range a.standard.Entries {
		if e.Kind == spec.Set && e.Rule.Text == grammar+":"+rule {
			return aboutEntry(e)
		}
	}
	return rfc.Describe(grammar, rule) + " (" + rfc.Source(grammar, rule) + ")"
}

func aboutEntry(e *spec.Entry) string {
	about, isList := strings.CutPrefix(strings.TrimSuffix(e.Doc, "."), "holds ")
	switch {
	case e.Doc == "":
		about = fmt.Sprintf("%s:%d", e.Pos.File, e.Pos.Line)
	case !isList && e.Kind == spec.Encoding:
		about = "what " + e.Name + " leaves bare: it " + about
	}
	if e.Source == "" {
		return about
	}
	return about + " (" + e.Source + ")"
}
