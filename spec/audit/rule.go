package audit

import (
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/abnf"
)

// checkRule checks that the members are all of a rule, or only that they are within it.
func (a *Auditor) checkRule(r *Report, claim string, all bool) error {
	if claim == "" {
		return nil
	}
	rule, err := a.ruleOrEntry(claim)
	if err != nil {
		return err
	}
	if all {
		r.Claims = append(r.Claims, "the rule "+claim)
	} else {
		r.Claims = append(r.Claims, "the bounds of "+claim)
	}
	r.About[claim] = a.About(claim)
	r.noteLoans(claim, rule)
	r.ruleHasPercent = r.ruleHasPercent || rule.Bytes.Contains('%')
	allowed, wanted := rule.Bytes, rule.Bytes
	if rule.Escapes && r.Kind != spec.Encoding { // a validator lets an escape's first byte by
		allowed = allowed.Union(codec.SetOf("%"))
	}
	if rule.Wide {
		r.Notes = append(r.Notes, claim+" is about code points, so it is assumed to allow the bytes of their UTF-8")
		wanted = wanted.Minus(byteset.High).Union(spec.InUTF8())
	}
	r.add(Extra, r.Members.Minus(allowed), claim, func(c string) string {
		return fmt.Sprintf("%+q passes %s, but cannot stand for itself in %s", c, r.Name, claim)
	})
	switch {
	case all:
		r.add(Missing, wanted.Minus(r.Members), claim, func(c string) string {
			return fmt.Sprintf("%+q can stand for itself in %s, but does not pass %s", c, claim, r.Name)
		})
	case rule.Wide:
		r.addCutCharacters(Extra, claim)
	}
	return nil
}

// Members returns the members of a rule, a set or an encoding, named as in a claim.
func (a *Auditor) Members(claim string) (codec.Set, error) {
	rule, err := a.ruleOrEntry(claim)
	return rule.Bytes, err
}

// ruleOrEntry looks up a claim. A claim without a colon is the name of a set or an encoding.
func (a *Auditor) ruleOrEntry(claim string) (abnf.Result, error) {
	if strings.Contains(claim, ":") {
		return a.rule(claim)
	}
	members, err := a.own.Bytes(claim)
	if err != nil {
		err = fmt.Errorf(`%w (a grammar's rule is written GRAMMAR:RULE, such as "rfc3986:pchar")`, err)
	}
	return abnf.Result{Bytes: members}, err
}

// addCutCharacters finds the members that are only some of the bytes of UTF-8.
func (r *Report) addCutCharacters(kind Kind, source string) {
	if r.CutsCharacters() {
		r.add(kind, r.Members.Intersect(spec.InUTF8()), source, func(c string) string {
			const format = "%+q passes %s, but other bytes of UTF-8 do not, which cuts characters in the middle"
			return fmt.Sprintf(format, c, r.Name)
		})
	}
}

func (r *Report) noteLoans(claim string, rule abnf.Result) {
	for _, loan := range rule.Loans {
		r.Notes = append(r.Notes, fmt.Sprintf("%s takes %s from %s", claim, loan.Rule, loan.From))
	}
}
