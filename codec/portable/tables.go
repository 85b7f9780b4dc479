package portable

// Set is a bitmap of the 256 bytes.
type Set [4]uint64

// Contains reports whether b is a member.
func (s Set) Contains(b byte) bool { return s[b>>6]>>(b&63)&1 != 0 }

// Encoding is a percent-encoding. It is safe for concurrent use.
type Encoding struct {
	Cells       *[256]uint32
	Preserve    *[4]uint64
	SpaceAsPlus bool
	PlusAsSpace bool
	KeepValid   bool
	Lenient     bool
}

// A cell holds what one byte encodes to: up to three bytes from the low end,
// a flag if they are not the byte itself, and their count at the top.
const (
	CellChanged    = 1 << 24
	CellCountShift = 30
)
