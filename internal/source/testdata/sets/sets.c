#include <ctype.h>
#include <string.h>

// want string: BEL BS ESC FF LF CR HT VT \ ' " ? a
const char escapes[] = "\a\b\e\f\n\r\t\v\\\'\"\?a";
// want string: NUL a b xE9
const char numeric[] = "\141\x62\xe9\x000";
// want string: f FF
const char form_feed[] = "f\f";
// want refusal: does not fit
const char wide_escape[] = "a\x100";

#define FIRST "a"
// want string: a b
static const char pasted[] = "b" FIRST;
// want string: a b
const char characters[] = {'a', 'b', 'a'};
// want string, on punctuation: -._~
const char marks[] = "-._~";

// want condition, on ASCII: 0-9 A-Z a-z
int alnum(int c) { return isalnum(c); }
// want condition, on ASCII: A-Z a-z
int alpha(int c) { return isalpha(c); }
// want condition, on ASCII: 0-9
int digit(int c) { return isdigit(c); }
// want condition, on ASCII: 0-9 A-F a-f
int xdigit(int c) { return isxdigit(c); }
// want condition, on ASCII: a-z
int lower(int c) { return islower(c); }
// want condition, on ASCII: A-Z
int upper(int c) { return isupper(c); }
// want condition, on ASCII: !-/ :-@ [-` {-~
int punct(int c) { return ispunct(c); }
// want condition, on ASCII: !-~
int graph(int c) { return isgraph(c); }
// want condition, on ASCII: SP !-~
int print(int c) { return isprint(c); }
// want condition, on ASCII: NUL-US DEL
int cntrl(int c) { return iscntrl(c); }
// want condition: NUL-DEL
int ascii(int c) { return isascii(c); }

// want condition: NUL -._
int finds_the_end(char c) { return strchr("-._", c) != NULL; }
// want condition: a b
int calls_another(unsigned char c) { return lower(c) && c && strchr("abA", c); }

#define IN(c, lo, hi) ((c) >= (lo) && (c) <= (hi))
// want condition: a b
#define BY_MACROS(x) (IN(x, 'a', 'c') && (x) != 'c')

// want condition: A-C a-c
int folded(unsigned char c) { return (c | 0x20) > '`' && !((c | 0x20) >= 'd') ? 1 : 0; }
// want condition: a DEL x80-xFF
int unsigned_byte(unsigned char c) { return c == 'a' || c > '~'; }
// want condition, on ASCII: a DEL
int plain_char(char c) { return c == 'a' || c > '~'; }

void pieces(const char *p) {
    for (; *p; p++) {
        // want condition: a b
        if (*p == 'a' || *p == 0142) put(*p);
        switch (*p) {
        // want condition: 0-9 x y
        case 'x': /* and */ case 'y': case '0' ... '9':
            break;
        // want refusal: continues into a default
        case 'c': case 'd': default:
            break;
        }
    }
}

// want refusal: width
#define WRAPS(c) ((unsigned)((c) - 'a') < 26 || (c) == '-')
#define OPEN(c) c == 'a' || c == 'b'
// want refusal: no parentheses
int not_open(int c) { return !OPEN(c) || c == '-' || c == '.'; }
// want refusal: not a constant
int from_another_file(int c) { return c == 'a' || c == SLASH; }

/* One block comment /* holds no other. */
// want string: BEL a
const char short_octal[] = "\7a";
