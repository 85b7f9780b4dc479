package main

// In a vector of flags, the top bit of each byte is the flag.

func (a *assembler) highNibbles(v vec) vec {
	high := a.YMM()
	a.VPSRLW(imm(4), v, high)
	a.VPAND(a.all(0x0f), high, high)
	return high
}

func (a *assembler) equal(v vec, b byte) vec {
	flags := a.YMM()
	a.VPCMPEQB(a.all(b), v, flags)
	return flags
}

// bitsOf gathers flags into the low 32 bits of a register.
func (a *assembler) bitsOf(flags vec) gp {
	bits := a.GP64()
	a.VPMOVMSKB(flags, bits.As32())
	return bits
}

// A transposed is a set held in registers, in the layout of the rows of TablesV1.
type transposed struct{ ascii, upper, columns vec }

// loadASCII loads a set without its members above 0x7F.
func (a *assembler) loadASCII(field string) transposed {
	s := transposed{ascii: a.YMM()}
	a.VBROADCASTI128(a.field(field), s.ascii)
	s.columns = a.loadColumns()
	return s
}

func (a *assembler) loadColumns() vec {
	return a.load(a.constant("columns", lookup(func(n byte) byte { return 1 << (n % 8) })))
}

func (a *assembler) loadSet(field string) transposed {
	s := a.loadASCII(field)
	s.upper = a.YMM()
	a.VBROADCASTI128(a.field(field).Offset(16), s.upper)
	return s
}

// outside flags the bytes of v that are not in s. The low nibble picks a row
// and the high one a bit of it. VPSHUFB gives 0 for an index above 0x7F, so
// each half of the set answers only for its own bytes.
func (a *assembler) outside(s transposed, v, high vec) vec {
	row, upper, column := a.YMM(), a.YMM(), a.YMM()
	a.VPSHUFB(v, s.ascii, row)
	if s.upper != nil {
		a.VPXOR(a.all(0x80), v, upper)
		a.VPSHUFB(upper, s.upper, upper)
		a.VPOR(upper, row, row)
	}
	a.VPSHUFB(high, s.columns, column)
	a.VPANDN(column, row, row)
	a.VPCMPEQB(column, row, row)
	return row
}

// hexTables turn a byte into a hex digit's value, or flag it as not a digit, by adding an entry for each
// nibble. Either entry may rule the byte out with 0x80. A letter, and a low nibble that only numerals
// have, each add 0x40.
type hexTables struct{ low, high vec }

func (a *assembler) loadHex() hexTables {
	low := lookup(func(n byte) byte {
		switch {
		case 1 <= n && n <= 6:
			return n
		case n <= 9:
			return 0x40 + n
		}
		return 0x80
	})
	high := lookup(func(n byte) byte {
		switch n {
		case '0' >> 4:
			return 0
		case 'A' >> 4, 'a' >> 4:
			return 0x40 + 9
		}
		return 0x80
	})
	return hexTables{a.load(a.constant("hexLow", low)), a.load(a.constant("hexHigh", high))}
}

// toDigits gives each hex digit of v its value in the low nibble, and flags the other bytes.
func (a *assembler) toDigits(t hexTables, v vec) {
	high := a.highNibbles(v)
	a.VPSHUFB(high, t.high, high)
	a.VPSHUFB(v, t.low, v)
	a.VPADDUSB(high, v, v)
}

// escapes narrows percents, the flags of b's '%' bytes, to those that two hex
// digits follow. The digits' values are in the low nibbles of first and second.
func (a *assembler) escapes(t hexTables, b input, percents vec) (flags, first, second vec) {
	first, second = b.ahead()
	a.toDigits(t, first)
	a.toDigits(t, second)
	flags = a.YMM()
	a.VPOR(first, second, flags)
	a.VPANDN(percents, flags, flags)
	return flags, first, second
}

// loadPlus returns the vector that enables find: all ones if a mode that concerns '+' is set.
func (a *assembler) loadPlus(mode string) vec {
	return a.load(a.byMode(mode, "offOn", filled(0), filled(0xff)))
}

// find flags the bytes of v that equal b. It flags none unless the vector on is all ones.
func (a *assembler) find(v vec, b byte, on vec) vec {
	flags := a.equal(v, b)
	a.VPAND(on, flags, flags)
	return flags
}

// swap turns the flagged bytes of v from a space into a '+', or back.
func (a *assembler) swap(v, flags vec) vec {
	swapped := a.YMM()
	a.VPAND(a.all('+'^' '), flags, swapped)
	a.VPXOR(v, swapped, swapped)
	return swapped
}
