package portable

// bit returns an odd number if b is a member, and otherwise an even one.
func bit(set *[4]uint64, b byte) uint64 { return set[b>>6] >> (b & 63) }

// Span returns the length of the longest prefix of members.
func Span(set *[4]uint64, s string) int {
	const worthATable = 512
	i := spanByBits(set, s[:min(len(s), worthATable)])
	if i == worthATable {
		i += spanByTable(set, s[i:])
		i += spanByBits(set, s[i:])
	}
	return i
}

func spanByBits(set *[4]uint64, s string) int {
	for i := range len(s) {
		if b := uint(s[i]); set[b>>6]&(1<<(b&63)) == 0 {
			return i
		}
	}
	return len(s)
}

// spanByTable returns the length of the whole words of members that s starts with.
func spanByTable(set *[4]uint64, s string) (i int) {
	var t [256]byte
	for b := range t {
		t[b] = byte(bit(set, byte(b)) & 1)
	}
	for ; i+8 <= len(s); i += 8 {
		if b := s[i : i+8]; t[b[0]]&t[b[1]]&t[b[2]]&t[b[3]]&t[b[4]]&t[b[5]]&t[b[6]]&t[b[7]] == 0 {
			break
		}
	}
	return i
}
