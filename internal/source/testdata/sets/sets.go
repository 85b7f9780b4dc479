package sets

var notATable = `keyed = `

// want array: a b
var keyed = [256]bool{'a': true, '\x62': true}

func isKeyed(c byte) bool { return keyed[c] && len(keyed) > 0 }

type asciiSet [utf8.RuneSelf]bool

// want array: a b
var ofANamedType = &asciiSet{
	'\u0061': true,
	'b':      true,
}

// want array: a b
var mapped = map[rune]bool{'a': true, 'b': true, 'c': false}

// want array: a b
var toNothing = map[byte]struct{}{'a': {}, 'b': {}}

type kind uint8

const (
	letter kind = 1 << iota
	mark

	both = letter |
		mark
)

// want array, mask mark: a b
var flags = [...]kind{'a': mark, 'b': both, 'c': letter, 255: 0}

// want array: a b
var bitmap = [2]uint64{0, 1<<('a'-64) + 1<<('b'-64)}

// want array: NUL SOH
var cleared = [32]uint8{0x0f &^ 0x0c}

// want array: SOH STX ETX
var operators = [32]uint8{2*3 ^ 0x0f&^7&0x18 | 0o20>>3}

// want refusal: does more than read
var copied = [256]bool{'a': true}

// want refusal: does more than read
var assigned = [256]bool{'a': true}

// want refusal: does more than read
var masked = [256]uint8{'a': 1}

func init() {
	copy(copied[:], other)
	assigned['b'], assigned['c'] = true, true
	masked['a'] &= 0
}

const no, yes = false, true

// want refusal: bound
var byAPair = [256]bool{'a': yes}

const shadowed = true

func shadow(shadowed, other bool) {}

// want array: a
var byAShadowedName = [256]bool{'a': shadowed}

func hide() { const hidden = true }

// want refusal: may not be the one
var byAHiddenName = [256]bool{'a': hidden}

const ping = pong
const pong = ping

// want refusal: by itself
var byACycle = [256]uint8{ping}

const mode fs.FileMode = 1

// want refusal: width
var byAForeignType = [256]uint32{'a': mode}

// want refusal: width
var complemented = [4]uint64{uint64(^uint32(0))}

// want refusal: not a bitmap
var tooFew = [32]bool{1: true}

// want refusal: macro or call
var made = makeTable()

// want string: BEL BS FF LF CR HT VT \ " a b c d xE9
const escapes = "\a\b\f\n\r\t\v\\\"\141\x62\u0063\U00000064\xe9"

// want string: a b
const hoisted = later + "b"
const later = `a`

// want string: a b
var asBytes = []byte("ab")

// want string: a b
var asRunes = []rune("ab")

// want class: a b
var anchored = regexp.MustCompile(`^[ab]$`)

// want class: 0-9 A-Z a-z _
var word = regexp.MustCompile(`[\w]`)

// want class: 0-9 A-F a-f
var posix = regexp.MustCompile("[[:xdigit:]]+")

func patterns(s string) {
	// want class: a-c
	regexp.Compile(`[a-c]`)
	// want class: a-d
	regexp.MatchString(`[a-d]`, s)
}

// want condition: a b
func compared(c byte) bool { return c|0x20 == c && 'a' <= c && c < 'c' }

// want condition: a b
var literal = func(r rune) bool { return strings.ContainsRune("ab", r) }

// want condition: a b
func inBytes(r rune) bool { return bytes.ContainsRune([]byte("ab"), r) }

// want condition: a-d
func indexed(c byte) bool {
	return strings.IndexByte("ab", c) >= 0 || strings.IndexRune("c", rune(c)) != -1 || bytes.IndexByte([]byte("d"), c) == 0 || c == 'a' || c == 'b'
}

// want condition: A-Z a-z x80-xFF
func isLetter(r rune) bool { return unicode.IsLetter(r) }

// want condition: 0-9 x80-xFF
func isDigit(r rune) bool { return unicode.IsDigit(r) }

// want condition: a x80-xFF
func separator(r rune) bool { return r == 'a' || r == 0x2028 }

// want refusal: width
func wraps(c byte) bool { return c-'a' < 26 }

// want refusal: not a constant
func byAMode(c byte) bool { return c == 'a' || c == 'b' && strict }

func labels(s string, c byte) {
	switch c {
	// want condition: a b
	case 'a', 0x62:
	}
	switch {
	// want condition: a b
	case c == 'a', c == 'b':
	}
}
