package main

import (
	"bytes"
	"fmt"

	"github.com/mmcloughlin/avo/operand"
)

const (
	block = 32
	lane  = block / 2 // a shuffle cannot cross from one into the other
)

// zeroByte is the index for which a shuffle gives 0.
const zeroByte = 0x80

func (a *assembler) avx2() {
	a.encode()
	a.encodedLen()
	a.isShortAndBare()
	a.decode()
	a.decodedLen()
	a.span()
	a.validUTF8()
}

// byMode picks one of two vectors, depending on a bool field of the tables.
func (a *assembler) byMode(field, name string, unset, set []byte) mem {
	base, index := a.GP64(), a.GP64()
	a.LEAQ(a.constant(name, append(unset, set...)), base)
	a.MOVBQZX(a.field(field), index)
	a.SHLQ(imm(5), index)
	return indexed(base, index)
}

// storeWord stores the low or the high eight bytes of x.
func (a *assembler) storeWord(x operand.Op, half int, to mem) {
	if half == 0 {
		a.VMOVQ(x, to)
	} else {
		a.VMOVHPS(x, to)
	}
}

func (a *assembler) load(m mem) vec {
	v := a.YMM()
	a.VMOVDQU(m, v)
	return v
}

// all returns a vector with b in every byte.
func (a *assembler) all(b byte) mem {
	return a.constant(fmt.Sprintf("all%02x", b), filled(b))
}

func filled(b byte) []byte { return bytes.Repeat([]byte{b}, block) }

// lookup returns a table for VPSHUFB, which needs a copy in both 16-byte lanes.
func lookup(entry func(nibble byte) byte) []byte {
	table := make([]byte, block)
	for i := range table {
		table[i] = entry(byte(i % 16))
	}
	return table
}
