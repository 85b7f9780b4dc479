package sets

// want condition, limits none: a b c
func tests(c byte) bool {
	switch {
	case c == 'd':
		return false
	case c >= 'b' && c <= 'd', c == 'a':
		return true
	}
	return false
}

// want condition: a b
func falls(c byte) bool {
	switch c {
	case 'a':
		fallthrough
	case 'b':
		return true
	case 'c':
	default:
		return false
	}
	return false
}

// want refusal: only choose what to return
func declares(c byte) bool {
	if d := c | 0x20; d == 'a' {
		return true
	}
	return c == 'b' || c == 'c'
}

// want class, limits taken for a class's inside: a-c
const inside = "a-c"

// want string, on punctuation, limits on punctuation only; taken for a list: + - .
const list = "+-."

// want class, limits none: a-c
var anchored = regexp.MustCompile(`^[a-c]+$`)

// want class, limits the class only: a-c
var open = regexp.MustCompile(`^[a-c]+`)

// want class, limits the class only: a-c LF
var lines = regexp.MustCompile(`(?m)^[a-c]+$`)

// want refusal: no set is written here
type later struct {
	a int
}

const far = "-._~"
