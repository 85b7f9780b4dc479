//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// These are the steps of internal/asm/avx2_*.go, on blocks of 16 bytes. A vector
// of flags has all ones or all zeros in each byte. Every kernel takes 8 bytes or
// more: dispatch_arm64.go gives the portable kernels any fewer, and what is left
// when one of these stops at an error or for lack of room.

#define TABLES   R0
#define SRC      R1  // in a loop, where NEXT starts
#define LEFT     R2  // the bytes from BYTES on; after the last block, minus its padding
#define SIZE     R3  // of all of src
#define DST      R4
#define BASE     R5  // of dst
#define LIMIT    R6  // the last DST with room for a block's stores
#define MODE     R7  // KeepValid, or Preserve
#define SHUFFLES R8
#define BITS     R9  // R10 to R14 are scratch
#define HIGH     R15 // the shuffles of a block's last eight bytes
#define LENGTHS  R19
#define RUN      R20
#define FAR      R21 // the last DST with room for four blocks
#define PLUS     R22 // whether a '+' is read as a space

#define BYTES    V0
#define NEXT     V1  // the block after BYTES
#define LAST     V2  // src's last 16 bytes, of which the first may be missing
#define FLAGS    V3
#define GROUP0   V4  // a lookup in two registers needs them in a row
#define PERCENT  V5
#define GROUP1   V6
#define PERCENT1 V7
#define SET      V8  // and V9: a bitmap
#define HEX      V10 // to V13
#define COLUMNS  V14
#define LANES    V15
#define NIBBLE   V16 // 0x0f
#define ZERO     V17 // '0'
#define DIGITS   V18
#define FROM     V19
#define TO       V20
#define STRICT   V21 // COLUMNS, or zeros if lenient
#define LOW      V22
#define PERCENTS V23
#define ESCAPES  V24
#define VALUES   V25
#define CARRY    V26 // the ESCAPES of the block before; V27 to V31 are scratch

#define UNROLLED(field) (TablesV1_Unrolled+field)(TABLES)

#define LOAD_LANES \
	MOVD  $·lanes(SB), R10;                \
	VLD1  (R10), [COLUMNS.B16, LANES.B16]; \
	VMOVI $0x0f, NIBBLE.B16

#define LOAD_HEX \
	MOVD  $·hex(SB), R10;                              \
	VLD1  (R10), [HEX.B16, V11.B16, V12.B16, V13.B16]; \
	VMOVI $0x30, ZERO.B16;                             \
	VMOVI $0x25, PERCENT.B16

// LOAD_OUTSIDE loads the complement of a bitmap, less any bits of also in its first word.
#define LOAD_OUTSIDE(bitmap, also) \
	VLD1  (bitmap), [SET.B16, V9.B16]; \
	FMOVD also, F29;                   \
	VMOVI $0xff, V28.B16;              \
	VORR  V29.B16, SET.B16, SET.B16;   \
	VEOR  V28.B16, SET.B16, SET.B16;   \
	VEOR  V28.B16, V9.B16, V9.B16

// LOAD_PLUS makes SWAP turn from into to if the mode in R11 is on.
#define LOAD_PLUS(from, to) \
	MOVD $from, R12;        \
	MOVD $to, R13;          \
	CMP  $0, R11;           \
	CSEL NE, R13, R12, R13; \
	VDUP R12, FROM.B16;     \
	VDUP R13, TO.B16

#define SWAP(v) \
	VCMEQ FROM.B16, v.B16, V28.B16; \
	VBIT  V28.B16, TO.B16, v.B16

// OUTSIDE flags the bytes of v that are not in the loaded set, and leaves their
// low nibbles in LOW. The top five bits pick a byte of the bitmap, and the low
// three a bit of that.
#define OUTSIDE(v, flags) \
	VUSHR  $3, v.B16, V28.B16;                  \
	VAND   NIBBLE.B16, v.B16, LOW.B16;          \
	VTBL   V28.B16, [SET.B16, V9.B16], V28.B16; \
	VTBL   LOW.B16, [COLUMNS.B16], V29.B16;     \
	VCMTST V28.B16, V29.B16, flags.B16

// BITS_OF sums each eight bytes of a, and then of b, into a byte of BITS.
#define BITS_OF(a, b) \
	VADDP b.B16, a.B16, V28.B16;     \
	VADDP V28.B16, V28.B16, V28.B16; \
	VADDP V28.B16, V28.B16, V28.B16; \
	VMOV  V28.S[0], BITS

// ANY leaves BITS zero only if no flag is set.
#define ANY(flags) \
	VADDP flags.D2, flags.D2, V28.D2; \
	VMOV  V28.D[0], BITS

// HEX_OF gives each hex digit's value plus 0x10, and 0 for any other byte.
#define HEX_OF(v, hex) \
	VSUB ZERO.B16, v.B16, hex.B16; \
	VTBL hex.B16, [HEX.B16, V11.B16, V12.B16, V13.B16], hex.B16

// JOIN_DIGITS takes two results of HEX_OF. It flags where both are digits, and leaves their value in low.
#define JOIN_DIGITS(high, low, flags) \
	VCMTST high.B16, low.B16, flags.B16; \
	VSLI   $4, high.B16, low.B16

// UNHEX flags in ESCAPES where high and low are hex digits, and leaves their value in low.
#define UNHEX(high, low) \
	HEX_OF(high, high); \
	HEX_OF(low, low);   \
	JOIN_DIGITS(high, low, ESCAPES)

// FIND_ESCAPES narrows PERCENTS to those before two hex digits, and works out their VALUES.
#define FIND_ESCAPES \
	VEXT $1, NEXT.B16, BYTES.B16, V28.B16;    \
	VEXT $2, NEXT.B16, BYTES.B16, VALUES.B16; \
	UNHEX(V28, VALUES);                       \
	VAND PERCENTS.B16, ESCAPES.B16, ESCAPES.B16

// LOAD_SHORT loads 8 to 32 bytes as four words that overlap, from SRC and from the
// offsets R11, R12 and R13, into BYTES and NEXT. They stay in V24 to V27 too.
#define LOAD_SHORT(longer) \
	SUB   $8, SIZE, R13;            \
	CMP   $24, R13;                 \
	BHI   longer;                   \
	MOVD  $8, R11;                  \
	SUBS  $8, R13, R12;             \
	CSEL  GT, R11, R13, R11;        \
	CSEL  GT, R12, ZR, R12;         \
	FMOVD (SRC), F24;               \
	FMOVD (SRC)(R11), F25;          \
	FMOVD (SRC)(R12), F26;          \
	FMOVD (SRC)(R13), F27;          \
	VZIP1 V25.D2, V24.D2, BYTES.D2; \
	VZIP1 V27.D2, V26.D2, NEXT.D2

// COPY_SHORT appends those words, with dst's length in R14, and leaves the new one there.
#define COPY_SHORT(noRoom) \
	ADD   SIZE, R14;       \
	CMP   LIMIT, R14;      \
	BHI   noRoom;          \
	FMOVD F24, (DST);      \
	FMOVD F25, (DST)(R11); \
	FMOVD F26, (DST)(R12); \
	FMOVD F27, (DST)(R13)

#define ANY_SHORT_OUTSIDE \
	OUTSIDE(BYTES, FLAGS);              \
	OUTSIDE(NEXT, V30);                 \
	VORR V30.B16, FLAGS.B16, FLAGS.B16; \
	ANY(FLAGS)

// LOAD_TAIL gives the last count bytes of src, and then zeros.
#define LOAD_TAIL(count, v) \
	MOVD $16, R11;                \
	SUB  count, R11;              \
	VDUP R11, v.B16;              \
	VADD LANES.B16, v.B16, v.B16; \
	VTBL v.B16, [LAST.B16], v.B16

// EACH_BLOCK starts a loop that END_BLOCK ends. It reads the end of src first,
// which is what lets it read nothing past that.
#define EACH_BLOCK \
	MOVD SIZE, LEFT;          \
	MOVD $16, R11;            \
	SUBS SIZE, R11, R12;      \
	CSEL GT, SIZE, R11, R11;  \
	CSEL GT, R12, ZR, R12;    \
	ADD  SIZE, SRC, R10;      \
	MOVD -8(R10), R13;        \
	SUB  R11, R10;            \
	MOVD (R10), R10;          \
	LSL  $3, R12;             \
	LSL  R12, R10;            \
	FMOVD R10, F2;            \
	VMOV R13, LAST.D[1];      \
	CMP  $16, SIZE;           \
	BGE  whole;               \
	LOAD_TAIL(SIZE, NEXT);    \
	B    block;               \
nearEnd:                      \
	SUB  $16, LEFT, R10;      \
	LOAD_TAIL(R10, NEXT);     \
	B    loaded;              \
whole:                        \
	VLD1 (SRC), [NEXT.B16];   \
block:                        \
	VMOV NEXT.B16, BYTES.B16; \
	CMP  $32, LEFT;           \
	BLT  nearEnd;             \
	FMOVQ.W 16(SRC), F1;      \
loaded:

#define END_BLOCK \
	SUBS $16, LEFT; \
	BGT  block

// LOAD_ENCODER counts a space that becomes '+' as bare.
#define LOAD_ENCODER \
	LOAD_LANES;                                  \
	LOAD_HEX;                                    \
	MOVBU UNROLLED(UnrolledV1_KeepValid), MODE;  \
	MOVBU UNROLLED(UnrolledV1_SpaceAsPlus), R11; \
	LSL   $0x20, R11, R12;                       \
	ADD   $TablesV1_Bare, TABLES, R10;           \
	LOAD_OUTSIDE(R10, R12)

// TO_ESCAPE flags the bytes that need an escape.
#define TO_ESCAPE \
	OUTSIDE(BYTES, FLAGS);                      \
	CBZ   MODE, classified;                     \
	VCMEQ PERCENT.B16, BYTES.B16, PERCENTS.B16; \
	FIND_ESCAPES;                               \
	VEOR  ESCAPES.B16, FLAGS.B16, FLAGS.B16;    \
classified:

// UNPAD takes from size what the zeros after src's end encoded to.
#define UNPAD(size) \
	MOVD  UNROLLED(UnrolledV1_Cells), R10; \
	MOVWU (R10), R10;                      \
	LSR   $30, R10;                        \
	MADD  R10, size, LEFT, size

// SPREAD stores a group of eight bytes or first digits, and then their second
// digits, as 8 to 24 bytes of output.
#define SPREAD(shift, group, percent) \
	UBFX   $shift, BITS, $8, R10;                      \
	ADD    R10<<5, SHUFFLES, R10;                      \
	VLD1   (R10), [V28.B16, V29.B16];                  \
	MOVBU  31(R10), R10;                               \
	VTBL   V28.B16, [group.B16, percent.B16], V28.B16; \
	VTBL   V29.B16, [group.B16, percent.B16], V29.B16; \
	VST1.P [V28.B16, V29.B16], (DST)(R10)

// func encodeNEON(t *TablesV1, dst []byte, src string) (n, read int)
TEXT ·encodeNEON(SB), NOSPLIT, $0-64
	MOVD t+0(FP), TABLES
	MOVD dst_base+8(FP), BASE
	MOVD dst_len+16(FP), R14
	MOVD dst_cap+24(FP), LIMIT
	MOVD src_base+32(FP), SRC
	MOVD src_len+40(FP), SIZE
	ADD  R14, BASE, DST

	LOAD_SHORT(blocks)
	LOAD_LANES
	ADD $TablesV1_Bare, TABLES, R10
	LOAD_OUTSIDE(R10, ZR)
	ANY_SHORT_OUTSIDE
	CBNZ BITS, blocks
	COPY_SHORT(blocks)
	MOVD R14, n+48(FP)
	MOVD SIZE, read+56(FP)
	RET

blocks:
	LOAD_ENCODER
	LOAD_PLUS(0x20, 0x2b)
	VMOV  PERCENT.B16, PERCENT1.B16
	MOVBU TablesV1_LowerHex(TABLES), R11
	MOVD  $·digits(SB), R10
	ADD   R11<<4, R10
	VLD1  (R10), [DIGITS.B16]
	MOVD  $·spread(SB), SHUFFLES
	ADD   BASE, LIMIT
	SUB   $(24+32), LIMIT        // one group of escapes, and one whole store

	EACH_BLOCK
	CMP  LIMIT, DST
	BGT  leave
	TO_ESCAPE
	SWAP(BYTES)
	VAND COLUMNS.B16, FLAGS.B16, V29.B16
	BITS_OF(V29, V29)
	CBZ  BITS, clean

	VUSHR $4, BYTES.B16, V30.B16
	VTBL  V30.B16, [DIGITS.B16], V30.B16 // each byte's first digit
	VTBL  LOW.B16, [DIGITS.B16], V31.B16 // and its second
	CMNW  $1, BITS
	BEQ   onlyEscapes
	VBIT  FLAGS.B16, V30.B16, BYTES.B16
	VZIP1 V31.D2, BYTES.D2, GROUP0.D2
	VZIP2 V31.D2, BYTES.D2, GROUP1.D2
	SPREAD(0, GROUP0, PERCENT)
	SPREAD(8, GROUP1, PERCENT1)
	END_BLOCK
	B     finish

onlyEscapes:
	VMOV   PERCENT.B16, V29.B16
	VST3.P [V29.B16, V30.B16, V31.B16], 48(DST)
	END_BLOCK
	B      finish

clean:
	VST1.P [BYTES.B16], 16(DST)
	END_BLOCK

finish:
	UNPAD(DST)
	MOVD ZR, LEFT

leave:
	SUB  BASE, DST
	SUB  LEFT, SIZE
	MOVD DST, n+48(FP)
	MOVD SIZE, read+56(FP)
	RET

// func encodedLenNEON(t *TablesV1, src string) int
TEXT ·encodedLenNEON(SB), NOSPLIT, $0-32
	MOVD t+0(FP), TABLES
	MOVD src_base+8(FP), SRC
	MOVD src_len+16(FP), SIZE
	MOVD ZR, DST
	LOAD_ENCODER

	EACH_BLOCK
	TO_ESCAPE
	VUSHR $7, FLAGS.B16, FLAGS.B16
	VADDV FLAGS.B16, V28
	VMOV  V28.B[0], R10
	ADD   R10<<1, DST
	ADD   $16, DST
	END_BLOCK

	UNPAD(DST)
	MOVD DST, ret+24(FP)
	RET

// LOAD_DECODER loads the preserved bytes as the set, if there are any.
#define LOAD_DECODER \
	LOAD_LANES;                                \
	LOAD_HEX;                                  \
	MOVBU UNROLLED(UnrolledV1_Lenient), R10;   \
	SUB   $1, R10;                             \
	VDUP  R10, STRICT.B16;                     \
	VAND  COLUMNS.B16, STRICT.B16, STRICT.B16; \
	MOVD  UNROLLED(UnrolledV1_Preserve), MODE; \
	CBZ   MODE, ready;                         \
	LOAD_OUTSIDE(MODE, ZR);                    \
ready:

// TO_DECODE narrows ESCAPES to those to decode, and leaves in V30 a bit for each error.
#define TO_DECODE \
	FIND_ESCAPES;                             \
	VEOR ESCAPES.B16, PERCENTS.B16, V30.B16;  \
	VAND STRICT.B16, V30.B16, V30.B16;        \
	CBZ  MODE, classified;                    \
	OUTSIDE(VALUES, FLAGS);                   \
	VAND FLAGS.B16, ESCAPES.B16, ESCAPES.B16; \
classified:

// DIGITS_OF gives a bit for the two bytes after each escape's start, in this block or the one before.
#define DIGITS_OF(escapes, before, digits) \
	VEXT $15, escapes.B16, before.B16, V28.B16;    \
	VEXT $14, escapes.B16, before.B16, digits.B16; \
	VORR V28.B16, digits.B16, digits.B16;          \
	VAND COLUMNS.B16, digits.B16, digits.B16

// The loop that decodes two blocks at a time keeps the first in NEXT, ESCAPES and VALUES.
#define SECOND         V6
#define THIRD          V7 // the block after the two
#define FIRST_HEX      V4
#define SECOND_HEX     V18
#define THIRD_HEX      V27
#define SECOND_ESCAPES V22
#define SECOND_VALUES  V23

// FIND_BY_HEX is FIND_ESCAPES, given HEX_OF a block and of the one after. It also flags each stray '%'.
#define FIND_BY_HEX(v, hex, after, escapes, values, strays) \
	VEXT  $1, after.B16, hex.B16, V28.B16;      \
	VEXT  $2, after.B16, hex.B16, values.B16;   \
	JOIN_DIGITS(V28, values, escapes);          \
	VCMEQ PERCENT.B16, v.B16, strays.B16;       \
	VAND  strays.B16, escapes.B16, escapes.B16; \
	VEOR  escapes.B16, strays.B16, strays.B16

// SQUEEZE stores eight bytes of v without those that BITS drops.
#define SQUEEZE(v, shift, shuffles) \
	UBFX   $shift, BITS, $8, R10;       \
	FMOVD  (shuffles)(R10<<3), F28;     \
	MOVBU  (LENGTHS)(R10), R10;         \
	VTBL   V28.B8, [v.B16], V28.B8;     \
	VST1.P [V28.B8], (DST)(R10)

// No store passes the end of the block just read, which is what lets dst be src.
//
// func decodeNEON(t *TablesV1, dst []byte, src string) (n, read int)
TEXT ·decodeNEON(SB), NOSPLIT, $0-64
	MOVD dst_base+8(FP), BASE
	MOVD dst_len+16(FP), R14
	MOVD dst_cap+24(FP), LIMIT
	MOVD src_base+32(FP), SRC
	MOVD src_len+40(FP), SIZE
	ADD  R14, BASE, DST

	LOAD_SHORT(blocks)
	VMOVI $0x25, V28.B16
	VMOVI $0x2b, V29.B16
	VCMEQ V28.B16, BYTES.B16, V30.B16
	VCMEQ V29.B16, BYTES.B16, BYTES.B16
	VCMEQ V28.B16, NEXT.B16, V31.B16
	VCMEQ V29.B16, NEXT.B16, NEXT.B16
	VORR  V30.B16, BYTES.B16, BYTES.B16
	VORR  V31.B16, NEXT.B16, NEXT.B16
	VORR  BYTES.B16, NEXT.B16, FLAGS.B16
	ANY(FLAGS)
	CBNZ  BITS, blocks
	COPY_SHORT(blocks)
	MOVD  R14, n+48(FP)
	MOVD  SIZE, read+56(FP)
	RET

blocks:
	MOVD  t+0(FP), TABLES
	LOAD_DECODER
	MOVBU UNROLLED(UnrolledV1_PlusAsSpace), R11
	MOVD  R11, PLUS
	LOAD_PLUS(0x2b, 0x20)
	MOVD  $·squeeze(SB), SHUFFLES
	ADD   $(256*8), SHUFFLES, HIGH
	ADD   $(256*8), HIGH, LENGTHS
	MOVD  $0xdb6d, RUN           // the digits of a block that is all escapes, and ends with one
	MOVD  ZR, BITS
	VMOVI $0, CARRY.B16

	// In place, dst ends where src does.
	ADD  BASE, LIMIT
	ADD  SIZE, SRC, R10
	CMP  LIMIT, R10
	CSEL LO, R10, LIMIT, R11
	CMP  DST, R10
	CSEL HI, R11, LIMIT, LIMIT
	SUB  $16, LIMIT
	SUB  $48, LIMIT, FAR

	EACH_BLOCK
	CMP   LIMIT, DST
	BGT   stop
	VCMEQ PERCENT.B16, BYTES.B16, PERCENTS.B16
	CBNZ  BITS, mixed                          // as the block before was
	VORR  CARRY.B16, PERCENTS.B16, FLAGS.B16
	ANY(FLAGS)
	CBZ   BITS, clean

mixed:
	TO_DECODE
	DIGITS_OF(ESCAPES, CARRY, V29)
	BITS_OF(V29, V30)
	TST  $0xffff0000, BITS
	BNE  stop
	VMOV ESCAPES.B16, CARRY.B16
	SWAP(BYTES)
	VBIT ESCAPES.B16, VALUES.B16, BYTES.B16
	SQUEEZE(BYTES, 0, SHUFFLES)
	SQUEEZE(BYTES, 8, HIGH)
	CMP  RUN, BITS
	BEQ  run

next:
	SUBS $16, LEFT
	BLE  finish
	CMP  $48, LEFT
	BLT  block
	CBNZ MODE, block
	HEX_OF(NEXT, FIRST_HEX)

twoBlocks:
	// This loop changes nothing until it knows that there is no error. It leaves
	// faults, preserved escapes, clean text and the end to the loop above.
	CMP   FAR, DST
	BGT   block
	FLDPQ 16(SRC), (F6, F7)                                                // SECOND and THIRD
	HEX_OF(SECOND, SECOND_HEX)
	HEX_OF(THIRD, THIRD_HEX)
	FIND_BY_HEX(NEXT, FIRST_HEX, SECOND_HEX, ESCAPES, VALUES, V30)
	FIND_BY_HEX(SECOND, SECOND_HEX, THIRD_HEX, SECOND_ESCAPES, SECOND_VALUES, V31)
	VORR  V30.B16, V31.B16, FLAGS.B16
	VAND  STRICT.B16, FLAGS.B16, FLAGS.B16
	DIGITS_OF(ESCAPES, CARRY, V29)
	DIGITS_OF(SECOND_ESCAPES, ESCAPES, V30)
	VADDP V30.B16, V29.B16, V28.B16
	VADDP FLAGS.B16, V28.B16, V28.B16
	VADDP V28.B16, V28.B16, V28.B16
	VMOV  V28.D[0], BITS                                                   // the digits, and above them the errors
	TST   $0xffffffff00000000, BITS
	BNE   block

	SWAP(NEXT)
	SWAP(SECOND)
	VBIT ESCAPES.B16, VALUES.B16, NEXT.B16
	VBIT SECOND_ESCAPES.B16, SECOND_VALUES.B16, SECOND.B16
	SQUEEZE(NEXT, 0, SHUFFLES)
	SQUEEZE(NEXT, 8, HIGH)
	SQUEEZE(SECOND, 16, SHUFFLES)
	SQUEEZE(SECOND, 24, HIGH)
	VMOV THIRD.B16, NEXT.B16
	VMOV THIRD_HEX.B16, FIRST_HEX.B16
	VMOV SECOND_ESCAPES.B16, CARRY.B16
	ADD  $32, SRC
	SUB  $32, LEFT
	CBZ  BITS, block
	CMP  BITS>>16, RUN
	BEQ  startRun
	CMP  $48, LEFT
	BGE  twoBlocks
	B    block

startRun:
	ADD $16, LEFT // as if SECOND were BYTES

run:
	// Take 16 escapes at a time while there is nothing else, and a block after them.
	CMP   $(16+48+16), LEFT
	BLT   next
	CMP   LIMIT, DST
	BGT   next
	CBNZ  MODE, next
	VLD3  (SRC), [V29.B16, V30.B16, V31.B16]
	VCMEQ PERCENT.B16, V29.B16, FLAGS.B16
	UNHEX(V30, V31)
	VAND  ESCAPES.B16, FLAGS.B16, FLAGS.B16
	VADDP FLAGS.D2, FLAGS.D2, V28.D2
	VMOV  V28.D[0], R10
	CMN   $2, R10                              // twice all ones
	BNE   next
	VST1.P  [V31.B16], 16(DST)
	FMOVQ.W 48(SRC), F1
	SUB   $48, LEFT
	B     run

clean:
	SWAP(BYTES)
	VST1.P [BYTES.B16], 16(DST)

literal:
	// Copy four blocks at a time while they have no '%', and there is a block after them.
	CMP   $(16+64+16), LEFT
	BLT   next
	CMP   FAR, DST
	BGT   next
	VLD1  (SRC), [V22.B16, V23.B16, V24.B16, V25.B16]
	VCMEQ PERCENT.B16, V22.B16, V28.B16
	VCMEQ PERCENT.B16, V23.B16, V29.B16
	VCMEQ PERCENT.B16, V24.B16, V30.B16
	VCMEQ PERCENT.B16, V25.B16, V31.B16
	VORR  V28.B16, V29.B16, V29.B16
	VORR  V30.B16, V31.B16, V31.B16
	VORR  V29.B16, V31.B16, FLAGS.B16
	ANY(FLAGS)
	CBNZ  BITS, next
	CBZ   PLUS, swapped
	SWAP(V22)
	SWAP(V23)
	SWAP(V24)
	SWAP(V25)

swapped:
	VST1.P  [V22.B16, V23.B16, V24.B16, V25.B16], 64(DST)
	FMOVQ.W 64(SRC), F1
	SUB     $64, LEFT
	B       literal

finish:
	ADD  LEFT, DST
	MOVD ZR, LEFT
	B    leave

stop:
	// An escape in the last two bytes of the block before has had its digits read.
	VMOV CARRY.H[7], R10
	AND  $1, R10, R11
	UBFX $8, R10, $1, R10
	SUB  R11, LEFT
	SUB  R10<<1, LEFT

leave:
	SUB  BASE, DST
	SUB  LEFT, SIZE
	MOVD DST, n+48(FP)
	MOVD SIZE, read+56(FP)
	RET

// func decodedLenNEON(t *TablesV1, src string) int
TEXT ·decodedLenNEON(SB), NOSPLIT, $0-32
	MOVD t+0(FP), TABLES
	MOVD src_base+8(FP), SRC
	MOVD src_len+16(FP), SIZE
	MOVD SIZE, DST
	LOAD_DECODER

	EACH_BLOCK
	VCMEQ PERCENT.B16, BYTES.B16, PERCENTS.B16
	ANY(PERCENTS)
	CBZ   BITS, next
	TO_DECODE
	VUSHR $7, ESCAPES.B16, V29.B16
	BITS_OF(V29, V30)
	TST   $0xffff0000, BITS
	BNE   fault
	ADD   BITS>>8, BITS
	AND   $0xff, BITS
	SUB   BITS<<1, DST

next:
	END_BLOCK
	MOVD DST, ret+24(FP)
	RET

fault:
	MOVD $-1, R10
	MOVD R10, ret+24(FP)
	RET

// func spanNEON(set *[4]uint64, src string) int
TEXT ·spanNEON(SB), NOSPLIT, $0-32
	MOVD set+0(FP), TABLES
	MOVD src_base+8(FP), SRC
	MOVD src_len+16(FP), SIZE
	LOAD_LANES
	LOAD_OUTSIDE(TABLES, ZR)
	LOAD_SHORT(blocks)
	ANY_SHORT_OUTSIDE
	CBZ  BITS, leave

blocks:
	EACH_BLOCK
	OUTSIDE(BYTES, FLAGS)
	ANY(FLAGS)
	CBNZ BITS, found
	END_BLOCK
	B    leave

found:
	VAND COLUMNS.B16, FLAGS.B16, V29.B16
	BITS_OF(V29, V29)
	RBIT BITS, BITS
	CLZ  BITS, BITS

	// The zeros that pad the tail do not count.
	SUBS BITS, LEFT
	CSEL GT, LEFT, ZR, LEFT
	SUB  LEFT, SIZE

leave:
	MOVD SIZE, ret+24(FP)
	RET

#define BEFORE V26
#define FAULTS V27

// IS_DUE flags the bytes that stand back places after a lead of at least least.
#define IS_DUE(back, least, flags) \
	VEXT  $(16-back), BYTES.B16, BEFORE.B16, V28.B16; \
	VUMAX least.B16, V28.B16, flags.B16;              \
	VCMEQ V28.B16, flags.B16, flags.B16

// CHECK_PAIRS is the method of internal/asm/utf8.go. The top bit must be set just
// where a third or a fourth byte is due.
#define CHECK_PAIRS \
	VEXT  $15, BYTES.B16, BEFORE.B16, V28.B16; \
	VAND  NIBBLE.B16, V28.B16, V29.B16;        \
	VUSHR $4, V28.B16, V28.B16;                \
	VUSHR $4, BYTES.B16, V30.B16;              \
	VTBL  V28.B16, [V10.B16], V28.B16;         \
	VTBL  V29.B16, [V11.B16], V29.B16;         \
	VTBL  V30.B16, [V12.B16], V30.B16;         \
	VAND  V28.B16, V29.B16, V29.B16;           \
	VAND  V29.B16, V30.B16, FLAGS.B16;         \
	IS_DUE(2, V18, V29);                       \
	IS_DUE(3, V19, V30);                       \
	VORR  V29.B16, V30.B16, V30.B16;           \
	VAND  V17.B16, V30.B16, V30.B16;           \
	VEOR  V30.B16, FLAGS.B16, FLAGS.B16;       \
	VORR  FLAGS.B16, FAULTS.B16, FAULTS.B16;   \
	VMOV  BYTES.B16, BEFORE.B16

// func validUTF8NEON(src string) bool
TEXT ·validUTF8NEON(SB), NOSPLIT, $0-17
	MOVD  src_base+0(FP), SRC
	MOVD  src_len+8(FP), SIZE
	LOAD_LANES
	MOVD  $·badPairs(SB), R10
	VLD1  (R10), [V10.B16, V11.B16, V12.B16]
	VMOVI $0x80, V17.B16
	VMOVI $0xe0, V18.B16
	VMOVI $0xf0, V19.B16
	VMOVI $0, BEFORE.B16
	VMOVI $0, FAULTS.B16

	EACH_BLOCK
	VORR   BYTES.B16, BEFORE.B16, FLAGS.B16
	VCMTST V17.B16, FLAGS.B16, FLAGS.B16
	ANY(FLAGS)
	CBZ    BITS, next
	CHECK_PAIRS

next:
	END_BLOCK

	// A block of zeros shows a character that the end cuts short.
	VMOVI  $0, BYTES.B16
	CHECK_PAIRS
	VCMTST FAULTS.B16, FAULTS.B16, FLAGS.B16
	ANY(FLAGS)
	CMP    $0, BITS
	CSET   EQ, R10
	MOVB   R10, ret+16(FP)
	RET
