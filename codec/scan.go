package codec

import "github.com/percent/percent/codec/internal/portable"

// Span returns the length of the longest prefix of text whose bytes are all
// members. Like the other scans it does not allocate.
func (s Set) Span(text string) int {
	if text == "" {
		return 0
	}
	set := [4]uint64{s.w0, s.w1, s.w2, s.w3}
	switch {
	case isTiny(text):
		if portable.HoldsTiny(&set, text) {
			return len(text)
		}
		return portable.Span(&set, text)
	case len(text) <= maxPiece:
		return span(&set, text)
	}
	for at := 0; ; at += maxPiece {
		if n := span(&set, text[at:min(at+maxPiece, len(text))]); n < maxPiece {
			return at + n
		}
	}
}

// Index returns the offset of the first member in text, or -1 if there is none.
func (s Set) Index(text string) int {
	if i := s.complement().Span(text); i < len(text) {
		return i
	}
	return -1
}

// ContainsAll reports whether every byte of text is a member. It is true for "".
func (s Set) ContainsAll(text string) bool { return s.Span(text) == len(text) }

// SpanBytes is [Set.Span] for bytes.
func (s Set) SpanBytes(b []byte) int { return s.Span(stringOf(b)) }

// IndexBytes is [Set.Index] for bytes.
func (s Set) IndexBytes(b []byte) int { return s.Index(stringOf(b)) }
