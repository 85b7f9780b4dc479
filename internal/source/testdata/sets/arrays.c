#include <stdbool.h>
#include <stdint.h>
#include <string.h>

extern const char keyed[256];

// want array: a b
const char keyed[256] = {['a'] = 1, 1,}; // a backslash joins the next line to this comment \
keyed[0] = 1;

#define HALF (1 << 7)
// want array: a-c
static const unsigned char ranged[HALF] = {['a' ... 0143] = true};

// want array: 0-9 A-F
static const bool listed[] = {
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0,
    0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
};

// want array: 0 1
static const char in_a_string[] =
    "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
    "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
    "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
    "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";

// want array: a b
uint32_t words[8] = {0U, 0, 0, 0x00000006UL};
int in_words(int c) { return words[c >> 5] >> (c & 31) & 1; }

// want array: a b
unsigned long long wide_words[] = {0, 3ULL << 33, 0, 0};

// want array: NUL SOH ETX EOT ENQ
const uint8_t operators[32] = {(1 + 2) * 3 - 8 | 6 & 3 | 0x18 ^ 0x10 ^ 8 ^ 0x18 | 0x80 >> 2 & ~0x10};

enum { ALPHA = 1, MARK, SPACE = 4 };
// want array, mask MARK: a b
// want array, mask 4: b
// want refusal: is a table of flags
const unsigned short flags[256] = {[97] = ALPHA | MARK, MARK | SPACE, ALPHA};

typedef unsigned char byte;
// want array: a b
const byte upper[128] = {['a'] = 'A', ['b'] = 'b'};

// want refusal: does more than read
// want array, as written: a
char filled[256] = {['a'] = 1};
void fill(void) { memset(filled + '<', 1, 3); }

// want refusal: does more than read
char incremented[256] = {1};
void increment(void) { ++incremented['/']; }

// want refusal: does more than read
char decremented[256] = {1};
void decrement(void) { (decremented['/'])--; }

// want refusal: does more than read
char masked[256] = {1};
void mask(void) { masked[0] &= 0; }

// want refusal: does more than read
char through_a_pointer[256] = {1};
void poke(void) { *(through_a_pointer + 47) = 1; }

#define SET(entry) ((entry) = 1)
// want refusal: does more than read
char through_a_macro[256] = {1};
void set(void) { SET(through_a_macro[47]); }

// want refusal: does more than read
char addressed[256] = {1};
char *address = &addressed[1];

#if 0
// want refusal: may replace
// want array, as written: NUL
const char left_out[256] = {1};
#endif

#ifndef DEFAULT
#define DEFAULT 1
#endif
// want refusal: may replace
const char by_default[256] = {DEFAULT};

// want refusal: directive
char with_a_directive[256] = {0,
#ifdef STRICT
    1,
#endif
};

#define ONE_OR_TWO 1 | 2
// want refusal: no parentheses
char by_an_open_macro[256] = {ONE_OR_TWO & 1};

// want refusal: may not be the one
const char too_early[256] = {LATER};
#define LATER 1

// want refusal: macro
char by_a_call[256] = {0, BIT(1)};

// want refusal: width
mystery of_an_unknown_type[8] = {0, 0, 0, 6, 0, 0, 0, 0};
// want refusal: width
unsigned long of_a_vague_type[4] = {0, 0, 0, 6};
// want refusal: width
uint64_t overflowing[4] = {1 << 31};
// want refusal: no shape
guint16 of_short_words[8] = {0, 0, 0, 6, 0, 0, 0, 0};
// want refusal: no shape
char too_short[] = {0, 1, 1};
// want refusal: no shape
char too_long[512] = {0};
// want refusal: not a bitmap
uint32_t codes[] = {33, 35, 36, 37, 38, 39, 42, 43};
// want refusal: does not fit
char too_wide[256] = {256};
// want refusal: past the end
char past_the_end[128] = {[128] = 1};

enum { COUNTED, ON, RESET = 4, AFTER };
// want array: ` b
const uint32_t by_an_enum[4] = {0, 0, 0, AFTER};
