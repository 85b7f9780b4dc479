//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define ON(isa, kernel) \
	CMPB ·active(SB), $isa; \
	JNE  2(PC);             \
	JMP  kernel(SB)

TEXT ·encode(SB), NOSPLIT, $0-56
	ON(const_isaAVX512, ·encodeAVX512)
	ON(const_isaAVX2, ·encodeAVX2)
	JMP ·encodePortable(SB)

TEXT ·encodedLen(SB), NOSPLIT, $0-32
	ON(const_isaAVX512, ·encodedLenAVX512)
	ON(const_isaAVX2, ·encodedLenAVX2)
	JMP ·encodedLenPortable(SB)

TEXT ·isShortAndBare(SB), NOSPLIT, $0-25
	ON(const_isaAVX512, ·isShortAndBareAVX2)
	ON(const_isaAVX2, ·isShortAndBareAVX2)
	JMP ·isShortAndBarePortable(SB)

TEXT ·decode(SB), NOSPLIT, $0-64
	ON(const_isaAVX512, ·decodeAVX512)
	ON(const_isaAVX2, ·decodeAVX2)
	JMP ·decodePortable(SB)

TEXT ·decodedLen(SB), NOSPLIT, $0-40
	ON(const_isaAVX512, ·decodedLenAVX512)
	ON(const_isaAVX2, ·decodedLenAVX2)
	JMP ·decodedLenPortable(SB)

TEXT ·span(SB), NOSPLIT, $0-32
	ON(const_isaAVX512, ·spanAVX512)
	ON(const_isaAVX2, ·spanAVX2)
	JMP ·spanPortable(SB)

TEXT ·validUTF8(SB), NOSPLIT, $0-17
	ON(const_isaAVX512, ·validUTF8AVX512)
	ON(const_isaAVX2, ·validUTF8AVX2)
	JMP ·validUTF8Portable(SB)
