package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/textfile"
)

// A spec keeps its meaning from one release to the next, so an encoding that may not mean what it says
// gets a note, and not an error. Each note says what to write, to fix the entry or to confirm it.

func (r *resolver) addNotes(d *draft) {
	r.noteLostModes(d)
	r.noteEscapedLetters(d)
	r.noteBareDelimiters(d)
}

func (d *draft) notef(at textfile.Pos, format string, args ...any) {
	d.Notes = append(d.Notes, fmt.Sprintf("%v: note: %s ", at, d.Name)+fmt.Sprintf(format, args...))
}

// noteLostModes finds an include that was probably meant to bring modes too.
func (r *resolver) noteLostModes(d *draft) {
	for _, ref := range d.include {
		if e := r.lookUp(d, ref.Text); d.model == nil && d.stated == nil && e != nil && e.Options != (codec.Options{}) {
			const format = "gets the members of %s, but not its modes (%s); like = %[1]q gives both"
			d.notef(ref.Pos, format, e.Name, strings.Join(e.modeKeys(), ", "))
			return
		}
	}
}

// noteEscapedLetters finds a list of punctuation whose author probably took the letters and digits for granted.
func (r *resolver) noteEscapedLetters(d *draft) {
	listsCharacters := d.chars.Len() > 0 || d.except.Len() > 0
	isConfirmed := byteset.Within(byteset.Alphanumeric, d.excluded)
	if listsCharacters && !byteset.Overlap(d.Members, byteset.Alphanumeric) && !isConfirmed {
		const both = `"ALPHA", "DIGIT"`
		d.notef(d.Pos, "escapes letters and digits; to leave them bare, %s; if you mean it, %s",
			r.howToList(d, "include", both), r.howToList(d, "exclude", both))
	}
}

// noteBareDelimiters finds a rule that is taken for a safe set. A rule has all that is legal in its place,
// and so it has that place's delimiters too.
func (r *resolver) noteBareDelimiters(d *draft) {
	first := slices.IndexFunc(d.include, func(ref Value) bool { return isRule(ref.Text) })
	if first < 0 || d.Context.Text != "" {
		return
	}
	reserved, err := shippedRules.find("rfc3986:reserved", &r.Speller)
	if err != nil {
		r.failf(d.Pos, "%w", err)
		return
	}
	var bare codec.Set
	for _, ref := range d.include {
		if isRule(ref.Text) {
			bare = bare.Union(r.rule(d, ref).Members.Intersect(reserved.Members).Intersect(d.Members))
		}
	}
	if bare.Len() > 0 {
		const format = "includes a rule, and so leaves the reserved characters %q bare; to escape them, %s; " +
			`if you mean it, say where its output goes, as in context = "path", which percent audit checks`
		d.notef(d.include[first].Pos, format, byteset.Listed(bare), r.howToAdd(d, "except", bare))
	}
}
