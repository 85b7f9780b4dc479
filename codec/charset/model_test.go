package charset_test

import (
	"encoding/json"
	"sort"
	"testing"

	"github.com/percent/percent/internal/testenv"
)

// A model is a charset by the Encoding Standard's algorithms, on its indexes.
type model struct {
	name           string
	index, jis0212 []rune
	ranges         [][2]int // pointer, code point
	pointers       map[rune]int
}

func newModel(t *testing.T, indexes map[string]json.RawMessage, name string) *model {
	t.Helper()
	m := &model{name: name, pointers: map[rune]int{}}
	index := map[string]string{"gbk": "gb18030", "euc-jp": "jis0208", "shift_jis": "jis0208", "iso-8859-8-i": "iso-8859-8"}[name]
	if index == "" {
		index = name
	}
	if name == "x-user-defined" {
		for r := range rune(128) {
			m.index = append(m.index, 0xF780+r)
		}
	} else {
		testenv.JSON(t, indexes[index], &m.index)
	}
	testenv.JSON(t, indexes["jis0212"], &m.jis0212)
	testenv.JSON(t, indexes["gb18030-ranges"], &m.ranges)
	for p, r := range m.index {
		_, seen := m.pointers[r]
		last := name == "big5" && (r == 0x2550 || r == 0x255E || r == 0x2561 || r == 0x256A || r == 0x5341 || r == 0x5345)
		excluded := name == "big5" && p < (0xA1-0x81)*157 || name == "shift_jis" && in(p, 8272, 8835)
		if r != 0 && !excluded && (!seen || last) {
			m.pointers[r] = p
		}
	}
	return m
}

func in(v, first, last int) bool { return first <= v && v <= last }

// pick returns a if the condition holds, and b if not.
func pick(condition bool, a, b int) int {
	if condition {
		return a
	}
	return b
}

var gb2005 = map[rune]int{
	0xE78D: 0xA6D9, 0xE78E: 0xA6DA, 0xE78F: 0xA6DB, 0xE790: 0xA6DC, 0xE791: 0xA6DD, 0xE792: 0xA6DE,
	0xE793: 0xA6DF, 0xE794: 0xA6EC, 0xE795: 0xA6ED, 0xE796: 0xA6F3, 0xE81E: 0xFE59, 0xE826: 0xFE61,
	0xE82B: 0xFE66, 0xE82C: 0xFE67, 0xE832: 0xFE6D, 0xE843: 0xFE7E, 0xE854: 0xFE90, 0xE864: 0xFEA0,
}

// encode gives nil for a character that the charset lacks.
func (m *model) encode(r rune) []int {
	japanese, gb := m.name == "euc-jp" || m.name == "shift_jis", m.name == "gbk" || m.name == "gb18030"
	if japanese && r == 0x2212 {
		r = 0xFF0D
	}
	p, has := m.pointers[r]
	switch c := int(r); {
	case c < 0x80, c == 0x80 && m.name == "shift_jis":
		return []int{c}
	case japanese && (c == 0xA5 || c == 0x203E):
		return []int{pick(c == 0xA5, 0x5C, 0x7E)}
	case japanese && in(c, 0xFF61, 0xFF9F):
		return []int{0x8E, c - 0xFF61 + 0xA1}[pick(m.name == "euc-jp", 0, 1):]
	case gb && c == 0xE5E5:
		return nil
	case m.name == "gbk" && c == 0x20AC:
		return []int{0x80}
	case gb && gb2005[r] != 0:
		return []int{gb2005[r] >> 8, gb2005[r] & 0xFF}
	case m.name == "gb18030" && !has:
		at := m.ranges[sort.Search(len(m.ranges), func(i int) bool { return m.ranges[i][1] > c })-1]
		return fourBytes(pick(c == 0xE7C7, 7457, at[0]+c-at[1]))
	case !has:
		return nil
	case gb:
		return []int{p/190 + 0x81, p%190 + pick(p%190 < 0x3F, 0x40, 0x41)}
	case m.name == "big5":
		return []int{p/157 + 0x81, p%157 + pick(p%157 < 0x3F, 0x40, 0x62)}
	case m.name == "euc-jp":
		return []int{p/94 + 0xA1, p%94 + 0xA1}
	case m.name == "shift_jis":
		return []int{p/188 + pick(p/188 < 0x1F, 0x81, 0xC1), p%188 + pick(p%188 < 0x3F, 0x40, 0x41)}
	case m.name == "euc-kr":
		return []int{p/190 + 0x81, p%190 + 0x41}
	}
	return []int{p + 0x80}
}

func fourBytes(p int) []int {
	return []int{p/12600 + 0x81, p%12600/1260 + 0x30, p%1260/10 + 0x81, p%10 + 0x30}
}

// decode writes U+FFFD for each error, and reports whether there was none.
func (m *model) decode(b []int) (text string, ok bool) {
	ok = true
	for len(b) > 0 {
		char, n := m.first(b)
		if char == "" {
			char, ok = "\ufffd", false
		}
		text, b = text+char, b[n:]
	}
	return text, ok
}

func lookUp(index []rune, p int) string {
	if !in(p, 0, len(index)-1) || index[p] == 0 {
		return ""
	}
	return string(index[p])
}

func (m *model) first(b []int) (char string, n int) {
	lead, gb := b[0], m.name == "gbk" || m.name == "gb18030"
	isLead := in(lead, 0x81, 0xFE)
	switch {
	case lead < 0x80, lead == 0x80 && m.name == "shift_jis":
		return string(rune(lead)), 1
	case len(m.index) == 128:
		return lookUp(m.index, lead-0x80), 1
	case gb && lead == 0x80:
		return "€", 1
	case m.name == "shift_jis" && in(lead, 0xA1, 0xDF):
		return string(rune(0xFF61 - 0xA1 + lead)), 1
	case m.name == "shift_jis":
		isLead = in(lead, 0x81, 0x9F) || in(lead, 0xE0, 0xFC)
	case m.name == "euc-jp":
		isLead = in(lead, 0x8E, 0x8F) || in(lead, 0xA1, 0xFE)
	}
	switch {
	case !isLead || len(b) == 1:
		return "", 1
	case gb && in(b[1], 0x30, 0x39):
		return m.firstOfFour(b)
	case m.name == "euc-jp" && lead == 0x8F && in(b[1], 0xA1, 0xFE):
		if len(b) > 2 && in(b[2], 0xA1, 0xFE) {
			return lookUp(m.jis0212, (b[1]-0xA1)*94+b[2]-0xA1), 3
		}
		return "", pick(len(b) == 2 || b[2] < 0x80, 2, 3)
	}
	char = m.pair(lead, b[1])
	return char, pick(char == "" && b[1] < 0x80, 1, 2)
}

func (m *model) pair(lead, c int) string {
	switch low := in(c, 0x40, 0x7E); {
	case m.name == "big5" && (low || in(c, 0xA1, 0xFE)):
		p := (lead-0x81)*157 + c - pick(low, 0x40, 0x62)
		return map[int]string{1133: "\u00CA\u0304", 1135: "\u00CA\u030C", 1164: "\u00EA\u0304", 1166: "\u00EA\u030C"}[p] + lookUp(m.index, p)
	case m.name == "euc-jp" && lead == 0x8E && in(c, 0xA1, 0xDF):
		return string(rune(0xFF61 - 0xA1 + c))
	case m.name == "euc-jp" && lead >= 0xA1 && in(c, 0xA1, 0xFE):
		return lookUp(m.index, (lead-0xA1)*94+c-0xA1)
	case m.name == "shift_jis" && (low || in(c, 0x80, 0xFC)):
		p := (lead-pick(lead < 0xA0, 0x81, 0xC1))*188 + c - pick(low, 0x40, 0x41)
		if in(p, 8836, 10715) {
			return string(rune(0xE000 - 8836 + p))
		}
		return lookUp(m.index, p)
	case m.name == "euc-kr" && in(c, 0x41, 0xFE):
		return lookUp(m.index, (lead-0x81)*190+c-0x41)
	case (m.name == "gbk" || m.name == "gb18030") && (low || in(c, 0x80, 0xFE)):
		return lookUp(m.index, (lead-0x81)*190+c-pick(low, 0x40, 0x41))
	}
	return ""
}

func (m *model) firstOfFour(b []int) (char string, n int) {
	switch {
	case len(b) > 2 && !in(b[2], 0x81, 0xFE), len(b) > 3 && !in(b[3], 0x30, 0x39):
		return "", 1
	case len(b) < 4:
		return "", len(b)
	}
	switch p := (b[0]-0x81)*12600 + (b[1]-0x30)*1260 + (b[2]-0x81)*10 + b[3] - 0x30; {
	case p > 39419 && p < 189000 || p > 1237575:
		return "", 4
	case p == 7457:
		return "\uE7C7", 4
	default:
		at := m.ranges[sort.Search(len(m.ranges), func(i int) bool { return m.ranges[i][0] > p })-1]
		return string(rune(at[1] + p - at[0])), 4
	}
}
