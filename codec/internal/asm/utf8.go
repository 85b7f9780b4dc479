package main

import (
	"strings"
)

// The method is Keiser and Lemire's, "Validating UTF-8 in less than one
// instruction per byte" (2021). Each way for two bytes to be wrong is a product
// of three sets of nibbles, so it is one bit in three lookups that are ANDed.
// The sets follow from Unicode's table 3-7.
var badPairs = [8]struct{ firstHigh, firstLow, secondHigh string }{
	{"cdef", anyNibble, "01234567cdef"}, // a lead without its continuation
	{"01234567", anyNibble, "89ab"},     // a continuation after ASCII
	{"c", "01", "89ab"},                 // overlong
	{"e", "0", "89"},                    // overlong
	{"e", "d", "ab"},                    // a surrogate
	{"f", "056789abcdef", "8"},          // overlong, or above U+10FFFF
	{"f", "456789abcdef", "9ab"},        // above U+10FFFF
	{"89ab", anyNibble, "89ab"},         // two continuations: right only as a third or fourth byte
}

const anyNibble = "0123456789abcdef"

func pairTables() (tables [3][]byte) {
	for i := range tables {
		tables[i] = lookup(func(n byte) (bits byte) {
			for bit, pair := range badPairs {
				if strings.IndexByte([]string{pair.firstHigh, pair.firstLow, pair.secondHigh}[i], anyNibble[n]) >= 0 {
					bits |= 1 << bit
				}
			}
			return bits
		})
	}
	return tables
}
