package pin

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/source"
	"github.com/percent/percent/spec"
	"github.com/percent/percent/spec/audit"
)

// A Claim is the flags that state a claim on one set. They are all that a pin takes, so none may name a file.
type Claim struct {
	Rule    string `placeholder:"R" predictor:"rule" help:"Check that the set equals a rule, a set or an encoding."`
	Within  string `placeholder:"R" predictor:"rule" help:"Check that the set is within a rule, a set or an encoding."`
	Context string `placeholder:"C" predictor:"context" help:"Check that the set is safe to leave bare in a context."`

	Allow []string `sep:"none" placeholder:"BYTES" help:"Where the set is known to differ, such as '^,SP,%x2C'."`

	Limits *limitList `placeholder:"L" help:"With --table: the limits that the verdict must have, such as ascii,part."`

	Nth       ordinal `placeholder:"N" help:"With --table: only the Nth of the sets that are written there, from 1."`
	Mask      string  `placeholder:"N" help:"With --table: the flag that marks a byte, by number or name."`
	Invert    bool    `help:"With --table or --class: it lists the bytes that are escaped, or not members."`
	AsWritten bool    `help:"With --table: read the literal, and ignore the code around it."`
}

// An ordinal is a number that counts from 1. It is 0 if the flag is not given.
type ordinal int

func (o *ordinal) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text))
	if err != nil || n < 1 {
		return fmt.Errorf("expected a number from 1 up, not %.40q", text)
	}
	*o = ordinal(n)
	return nil
}

// A limitList is the words of --limits.
type limitList []source.Limit

func (l *limitList) UnmarshalText(text []byte) error {
	for _, word := range strings.FieldsFunc(string(text), func(r rune) bool { return r == ',' }) {
		if !slices.Contains(source.AllLimits, source.Limit(word)) {
			return fmt.Errorf("%.40q is not one of %s", word, limitList(source.AllLimits))
		}
		*l = append(*l, source.Limit(word))
	}
	return nil
}

func (l limitList) String() string {
	var words []string
	for _, limit := range source.AllLimits {
		if slices.Contains(l, limit) {
			words = append(words, string(limit))
		}
	}
	return strings.Join(words, ",")
}

// toState returns the limits that --limits must list. --nth states "part" by itself.
func (c *Claim) toState(limits limitList) string {
	isStated := func(l source.Limit) bool { return l == source.Part && c.Nth > 0 }
	return slices.DeleteFunc(slices.Clone(limits), isStated).String()
}

// wrongLimits says how --limits should read for a set. It is "" if the flag is right, or is not given.
func (c *Claim) wrongLimits(set *source.Set) string {
	switch want := c.toState(set.Limits()); {
	case c.Limits == nil || c.toState(*c.Limits) == want:
		return ""
	case want == "":
		return "the verdict has no limit to state: remove --limits"
	default:
		return "change the code so that it has no such limit, or state the limit with --limits " + want
	}
}

// Options returns the flags that say how to read the set.
func (c *Claim) Options() source.Options {
	return source.Options{Nth: int(c.Nth), AsWritten: c.AsWritten}
}

// IsStated reports whether any flag states a claim.
func (c *Claim) IsStated() bool { return c.Context+c.Rule+c.Within != "" }

// Entry returns e with these claims in the place of its own.
func (c *Claim) Entry(e spec.Entry) *spec.Entry {
	e.Rule, e.Within, e.Context = spec.Value{Text: c.Rule}, spec.Value{Text: c.Within}, spec.Value{Text: c.Context}
	if !c.IsStated() {
		e.Context.Text = audit.Anywhere
	}
	return &e
}

// Terms returns the bytes that --allow names, as an audit takes them.
func (c *Claim) Terms(j *Judge) (terms audit.Terms, _ error) {
	if c.Allow == nil {
		return terms, nil
	}
	for _, item := range strings.Split(strings.Join(c.Allow, ","), ",") {
		words := strings.Fields(item)
		if len(words) == 0 {
			return terms, errors.New("--allow has an empty item: a comma is %x2C, and a space SP")
		}
		for _, word := range words {
			allowed, err := j.bytesOf(word)
			if err != nil {
				return terms, fmt.Errorf("--allow takes characters, names and ranges, such as '^,SP,%%x2C': %w", err)
			}
			terms.Allowed = terms.Allowed.Union(allowed)
		}
	}
	return terms, nil
}

// Choose picks the flag of a table in source code.
func (c *Claim) Choose(set *source.Set) error {
	if c.Mask == "" {
		return nil
	}
	return set.Choose(c.Mask)
}

// Verdict checks a set in source code, or its inverse, against the claims.
func (c *Claim) Verdict(j *Judge, set source.Set) (Verdict, error) {
	if err := set.NeedsMask(); err != nil {
		return Verdict{}, err
	}
	terms, err := c.Terms(j)
	if err != nil {
		return Verdict{}, err
	}
	if c.Limits != nil && slices.Contains(*c.Limits, source.OnPunctuation) {
		set.NarrowToPunctuation()
	}
	if c.Invert {
		set.Invert()
	}
	terms.Unknown, terms.IsEscaped = byteset.Complement(set.Covers), c.Invert
	r, err := j.Entry(c.Entry(spec.Entry{Name: set.Title(), Kind: spec.Set, Members: set.Members}), terms)
	if err != nil {
		return Verdict{}, err
	}
	s := Verdict{Report: r, Caveat: strings.Join(set.Caveats(), ", ")}
	s.WrongLimits = c.wrongLimits(&set)
	if s.Caveat != "" {
		s.Vectors = j.VectorsCommand(c.Rule)
	}

	alphanumeric := byteset.Alphanumeric.Intersect(set.Covers)
	lacksWords := alphanumeric.Len() > 0 && !byteset.Overlap(set.Members, alphanumeric)
	looksInverted := lacksWords && (r.Context.Text != "" || !r.OK())
	switch {
	case looksInverted && c.Invert:
		r.Notes = append(r.Notes, "no letter or digit is a member: try it without --invert")
	case looksInverted:
		r.Notes = append(r.Notes, "no letter or digit is a member: if it lists what is escaped, add --invert")
	default:
		s.Edits = set.Edits(r.Corrected(), j.Delimiters())
	}
	return s, nil
}
