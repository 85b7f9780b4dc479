package lang

import (
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/unroll"
	"github.com/percent/percent/spec"
)

// The names of the modes, as generated code spells them.
const (
	spaceAsPlus  Name = "spaceAsPlus"
	lowerHex     Name = "lowerHex"
	keepsEscapes Name = "keepsEscapes"
	plusAsSpace  Name = "plusAsSpace"
	lenient      Name = "lenient"
	rejectsUTF8  Name = "rejectsUtf8"
	repairsUTF8  Name = "repairsUtf8"
	preserve     Name = "preserve"
	reject       Name = "reject"
	rejectBare   Name = "rejectBare"
)

// A direction is encoding or decoding. Its value is the verb in generated names.
type direction string

const (
	encoding direction = "encode"
	decoding direction = "decode"
)

// A mode is one thing that a file's loops may have to do. It is a switch, or a set of bytes.
type mode struct {
	Name
	Help    string
	IsOn    bool
	IsBytes bool
	Bytes   codec.Set
	Bit     int // is this mode's bit in C's PERCENT_MODE_ flags

	word             string             // stands for it in the name of a C function
	encodes, decodes bool               // the directions that need it
	factIn           func(*frame) *fact // says which of a file's encodings have it
}

// allModes lists every mode, turned off.
func allModes() []mode { return modesOf(&spec.Entry{}) }

// modesOf lists every mode with its value in e, always in the same order.
func modesOf(e *spec.Entry) []mode {
	o := e.Options
	modes := []mode{
		{
			Name: spaceAsPlus, word: "plus", Help: "a space is written as +",
			IsOn: o.SpaceAsPlus, encodes: true,
			factIn: func(f *frame) *fact { return &f.SpaceAsPlus },
		},
		{
			Name: lowerHex, word: "lower", Help: "hex digits are written in lower case",
			IsOn: o.LowerHex, encodes: true,
			factIn: func(f *frame) *fact { return &f.LowerHex },
		},
		{
			Name: keepsEscapes, word: "keep", Help: "a % that starts an escape stays",
			IsOn: o.Percent == codec.PercentKeepValid, encodes: true,
			factIn: func(f *frame) *fact { return &f.KeepsEscapes },
		},
		{
			Name: plusAsSpace, word: "plus", Help: "a + is read as a space",
			IsOn: o.PlusAsSpace || o.SpaceAsPlus, decodes: true,
			factIn: func(f *frame) *fact { return &f.PlusAsSpace },
		},
		{
			Name: lenient, word: "lenient", Help: "a malformed escape is copied",
			IsOn: o.Lenient, decodes: true,
			factIn: func(f *frame) *fact { return &f.Lenient },
		},
		{
			Name: rejectsUTF8, word: "utf8", Help: "a result that is not UTF-8 is an error",
			IsOn: o.UTF8 == codec.UTF8Reject, decodes: true,
			factIn: func(f *frame) *fact { return &f.RejectsUTF8 },
		},
		{
			Name: repairsUTF8, word: "repair", Help: "what is not UTF-8 becomes U+FFFD",
			IsOn: o.UTF8 == codec.UTF8Replace, encodes: true, decodes: true,
			factIn: func(f *frame) *fact { return &f.RepairsUTF8 },
		},
		{
			Name: preserve, word: "preserve", Help: "escapes of these stay as written",
			IsBytes: true, Bytes: o.Preserve, decodes: true,
			factIn: func(f *frame) *fact { return &f.Preserve },
		},
		{
			Name: reject, word: "reject", Help: "decoding fails at escapes of these",
			IsBytes: true, Bytes: o.Reject, decodes: true,
			factIn: func(f *frame) *fact { return &f.Reject },
		},
		{
			Name: rejectBare, word: "bare", Help: "decoding fails at these, unescaped",
			IsBytes: true, Bytes: rejectedLiterals(e), decodes: true,
			factIn: func(f *frame) *fact { return &f.RejectBare },
		},
	}
	for i := range modes {
		modes[i].Bit = 1 << i
		modes[i].IsOn = modes[i].IsOn || modes[i].Bytes.Len() > 0
	}
	return modes
}

// Type returns a language's type for the mode: one for a switch, or one for a set of bytes.
func (m mode) Type(ofSwitch, ofBytes string) string { return pick(m.IsBytes, ofBytes, ofSwitch) }

// isInTable reports whether the mode does no more than change what each byte is encoded to.
func (m mode) isInTable() bool { return m.Name == spaceAsPlus || m.Name == lowerHex }

func rejectedLiterals(e *spec.Entry) codec.Set {
	o := e.Options
	readsPlus := o.PlusAsSpace || o.SpaceAsPlus
	words := unroll.RejectedLiterals(byteset.Bitmap(e.Members), byteset.Bitmap(o.Reject), readsPlus)
	return codec.WordsV1(words[0], words[1], words[2], words[3])
}

func (m mode) isNeededBy(f File) bool {
	return m.IsOn && (m.encodes && f.Encode || m.decodes && f.Decode)
}

func (m mode) isFor(d direction) bool {
	return d == encoding && m.encodes || d == decoding && m.decodes
}
