package lang

import (
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/spec"
)

// An entry is what a template sees of a set, an encoding or a table.
type entry struct {
	Name
	Comment string
	Members codec.Set
	Layout  spec.Layout

	Encode, Decode bool // the directions to write
	Text           bool // whether it gets the string forms

	SpaceAsPlus, PlusAsSpace, LowerHex, KeepValid, Lenient bool
	RejectsUTF8, ReplacesUTF8                              bool
	Preserve, RejectEscaped, RejectLiteral                 codec.Set

	tables codec.TablesV1 // of an encoding
}

func newEntry(e *spec.Entry, f File, comments commenter) entry {
	v := entry{Name: Name(e.Name), Comment: comments.entry(e), Members: e.Members, Layout: e.Layout}
	if e.Kind != spec.Encoding {
		return v
	}
	v.tables = tablesOf(e)
	t := &v.tables
	v.Encode, v.Decode, v.Text = f.Encode, f.Decode, !e.CutsCharacters()
	v.SpaceAsPlus, v.PlusAsSpace = t.Unrolled.SpaceAsPlus, t.Unrolled.PlusAsSpace
	v.LowerHex, v.KeepValid, v.Lenient = t.LowerHex, t.Unrolled.KeepValid, t.Unrolled.Lenient
	v.RejectsUTF8, v.ReplacesUTF8 = t.UTF8 == codec.UTF8Reject, t.UTF8 == codec.UTF8Replace
	if v.Preserve = e.Options.Preserve; t.Reject != nil {
		v.RejectEscaped, v.RejectLiteral = codec.SetV1(t.Reject.Escaped), codec.SetV1(t.Reject.Literal)
	}
	return v
}

func tablesOf(e *spec.Entry) codec.TablesV1 {
	t, _ := codec.BuildV1(e.Members, e.Options) // the spec has checked it
	return t
}

// bools lays the members out as a table with an entry for each byte.
func (e entry) bools() spec.Layout {
	return spec.Layout{Shape: spec.Bool, Size: 256, Of: []spec.Flag{{Name: e.String(), Members: e.Members}}}
}

// Digits are the hex digits that encoding writes.
func (e entry) Digits() string {
	if e.LowerHex {
		return "0123456789abcdef"
	}
	return "0123456789ABCDEF"
}

// IsASCII reports whether no member is above 0x7F.
func (e entry) IsASCII() bool { return e.Members.Minus(byteset.ASCII).Len() == 0 }

// ChecksText reports whether the string form refuses what the byte form takes.
func (e entry) ChecksText() bool { return e.Text && !e.RejectsUTF8 && !e.ReplacesUTF8 }

// ChecksUTF8 reports whether either form of decoding refuses bad UTF-8.
func (e entry) ChecksUTF8() bool { return e.RejectsUTF8 || e.ChecksText() }

// CanFail reports whether decoding has a fault to report.
func (e entry) CanFail() bool { return !e.Lenient || e.RejectEscaped.Len() > 0 || e.RejectsUTF8 }
