package lang

import (
	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/unroll"
	"github.com/percent/percent/spec"
)

// A mode is one thing that a file's loops may have to do. It is a switch, or some bytes.
type mode struct {
	Name
	Help    string
	Word    string // for a switch in the name of a C function; "" for bytes
	IsOn    bool
	IsBytes bool
	Bytes   codec.Set
	Bit     int // tells it from the others

	encodes, decodes bool // the directions that need it
}

// modesOf lists every mode as e has it, in one order.
func modesOf(e *spec.Entry) []mode {
	o := e.Options
	keeps, readsPlus := o.Percent == codec.PercentKeepValid, o.PlusAsSpace || o.SpaceAsPlus
	rejects, repairs := o.UTF8 == codec.UTF8Reject, o.UTF8 == codec.UTF8Replace
	modes := []mode{
		{Name: "spaceAsPlus", Word: "plus", Help: "a space is written as +", IsOn: o.SpaceAsPlus, encodes: true},
		{
			Name: "lowerHex", Word: "lower", Help: "hex digits are written in lower case",
			IsOn: o.LowerHex, encodes: true,
		},
		{Name: "keepsEscapes", Word: "keep", Help: "a % that starts an escape stays", IsOn: keeps, encodes: true},
		{Name: "plusAsSpace", Word: "plus", Help: "a + is read as a space", IsOn: readsPlus, decodes: true},
		{Name: "lenient", Word: "lenient", Help: "a malformed escape is copied", IsOn: o.Lenient, decodes: true},
		{
			Name: "rejectsUtf8", Word: "utf8",
			Help: "a result that is not UTF-8 is a fault", IsOn: rejects, decodes: true,
		},
		{
			Name: "repairsUtf8", Word: "repair", Help: "what is not UTF-8 becomes U+FFFD", IsOn: repairs,
			encodes: true, decodes: true,
		},
		{Name: "preserve", Help: "their escapes stay as written", Bytes: o.Preserve, decodes: true},
		{Name: "reject", Help: "their escapes are a fault", Bytes: o.Reject, decodes: true},
		{Name: "rejectBare", Help: "they are a fault as they stand", Bytes: rejectedLiterals(e), decodes: true},
	}
	for i := range modes {
		m := &modes[i]
		m.Bit = 1 << i
		m.IsBytes = m.Word == ""
		m.IsOn = m.IsOn || m.Bytes.Len() > 0
	}
	return modes
}

func rejectedLiterals(e *spec.Entry) codec.Set {
	o := e.Options
	readsPlus := o.PlusAsSpace || o.SpaceAsPlus
	words := unroll.RejectedLiterals(byteset.Bitmap(e.Members), byteset.Bitmap(o.Reject), readsPlus)
	return codec.WordsV1(words[0], words[1], words[2], words[3])
}

func (m mode) isNeededBy(f File) bool {
	return m.IsOn && (m.encodes && f.Encode || m.decodes && f.Decode)
}

func (m mode) isFor(direction string) bool {
	return direction == "encode" && m.encodes || direction == "decode" && m.decodes
}
