package codec

import "unsafe"

// This file is the format on which generated files rely, so it is frozen. A new
// field is an addition whose zero value means what its absence meant. Any other
// change takes new names, so that an old file fails to compile rather than
// misencodes.
//
// A bitmap is four words: byte b is bit b%64 of word b/64.
//
// Rows are a bitmap transposed for vector lookups: byte b is bit b/16%8 of row
// b%16 + b/128*16.
//
// A cell is what one byte encodes to:
//
//	bits  0-23  one byte or three, the first at the low end
//	bit     24  set unless that is the byte itself
//	bits 25-29  zero
//	bits 30-31  their count

// TablesV1 is for generated code. It is all that the codec reads of an encoding.
type TablesV1 struct {
	Bare                   [4]uint64 // a bitmap
	LowerHex               bool
	BareRows, PreserveRows [32]byte
	Unrolled               UnrolledV1
	Reject                 *RejectV1 // nil if no byte is rejected
	UTF8                   UTF8Mode
}

// UnrolledV1 is for generated code: the modes, and what each byte encodes to.
type UnrolledV1 struct {
	Cells       *[256]uint32
	Preserve    *[4]uint64 // a bitmap, or nil if it would be empty
	SpaceAsPlus bool
	PlusAsSpace bool // also set with SpaceAsPlus
	KeepValid   bool
	Lenient     bool
}

// RejectV1 is for generated code: bitmaps of the bytes at which decoding fails.
type RejectV1 struct {
	Escaped     [4]uint64 // as the value of an escape
	Literal     [4]uint64 // as they stand in the input
	EscapedRows [32]byte
}

// WordsV1 is for generated code. It returns the set that has the given bitmap. Its body is a single
// literal, which the compiler turns into static data.
func WordsV1(w0, w1, w2, w3 uint64) Set { return Set{w0, w1, w2, w3} }

// EncodingAtV1 is for generated code. It neither checks t nor copies it, so that
// tables in a variable of their own are static data. They must never change.
func EncodingAtV1(t *TablesV1) *Encoding { return (*Encoding)(unsafe.Pointer(t)) }
