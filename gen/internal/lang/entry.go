package lang

import (
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/unroll"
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

	modes []spec.Mode
}

func newEntry(e *spec.Entry, f File, comments commenter) entry {
	v := entry{Name: Name(e.Name), Comment: comments.entry(e), Members: e.Members, Layout: e.Layout, modes: e.Modes()}
	if e.Kind != spec.Encoding {
		return v
	}
	o := e.Options
	v.Encode, v.Decode, v.Text = f.Encode, f.Decode, !e.CutsCharacters()
	v.SpaceAsPlus, v.PlusAsSpace = o.SpaceAsPlus, o.PlusAsSpace || o.SpaceAsPlus
	v.LowerHex, v.KeepValid, v.Lenient = o.LowerHex, o.Percent == codec.PercentKeepValid, o.Lenient
	v.RejectsUTF8, v.ReplacesUTF8 = o.UTF8 == codec.UTF8Reject, o.UTF8 == codec.UTF8Replace
	v.Preserve, v.RejectEscaped = o.Preserve, o.Reject
	literals := unroll.RejectedLiterals(byteset.Bitmap(e.Members), byteset.Bitmap(o.Reject), v.PlusAsSpace)
	v.RejectLiteral = codec.WordsV1(literals[0], literals[1], literals[2], literals[3])
	return v
}

func (e entry) cells() *[256]uint32 {
	return unroll.Cells(byteset.Bitmap(e.Members), e.SpaceAsPlus, e.LowerHex)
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
