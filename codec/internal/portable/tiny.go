package portable

// Tiny is the length below which a call to a kernel costs more than the work.
// These functions take a string of 1 to 7 bytes. They read seven evenly spaced
// offsets from its first byte to its last. That reaches every byte, some of them
// more than once, and so no branch depends on its length.
const Tiny = 8

// special marks the bytes that decoding may change.
var special = [256]uint32{'%': cellChanged, '+': cellChanged}

// IsTinyBare reports whether encoding leaves s alone.
func (e *Encoding) IsTinyBare(s string) bool { return isTinyUnchanged(e.Cells, s) }

// IsTinyLiteral reports whether s has neither '%' nor '+'.
func IsTinyLiteral(s string) bool { return isTinyUnchanged(&special, s) }

func isTinyUnchanged(t *[256]uint32, s string) bool {
	n := uint(len(s))
	return (t[s[0]]|t[s[2*n/8]]|t[s[3*n/8]]|t[s[4*n/8]]|t[s[5*n/8]]|t[s[6*n/8]]|t[s[n-1]])&cellChanged == 0
}

// CopyTinyBare copies s to the start of dst, and returns what IsTinyBare would.
func (e *Encoding) CopyTinyBare(dst []byte, s string) bool { return copyTiny(e.Cells, dst, s) }

// CopyTinyLiteral copies s to the start of dst, and returns what IsTinyLiteral would.
func CopyTinyLiteral(dst []byte, s string) bool { return copyTiny(&special, dst, s) }

func copyTiny(t *[256]uint32, dst []byte, s string) bool {
	n := uint(len(s))
	dst = dst[:n]
	at := func(i uint) uint32 {
		c := s[i]
		dst[i] = c
		return t[c]
	}
	return (at(n-1)|at(0)|at(2*n/8)|at(3*n/8)|at(4*n/8)|at(5*n/8)|at(6*n/8))&cellChanged == 0
}

// HoldsTiny reports whether all of s is in set.
func HoldsTiny(set *[4]uint64, s string) bool {
	n := uint(len(s))
	return bit(set, s[0])&bit(set, s[2*n/8])&bit(set, s[3*n/8])&bit(set, s[4*n/8])&
		bit(set, s[5*n/8])&bit(set, s[6*n/8])&bit(set, s[n-1])&1 != 0
}
