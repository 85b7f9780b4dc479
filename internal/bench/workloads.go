package main

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
)

// A workload is many strings, so that a branch predictor cannot learn them.
type workload struct {
	name    string
	strings []string
}

func (w workload) size() (n int) {
	for _, s := range w.strings {
		n += len(s)
	}
	return n
}

type generator struct{ *rand.Rand }

func generate(name string, count int, next func(generator) string) workload {
	g, w := generator{rand.New(rand.NewPCG(3986, uint64(count)))}, workload{name: name}
	for range count {
		w.strings = append(w.strings, next(g))
	}
	return w
}

const large = 64 << 10

var workloads = sync.OnceValue(func() []workload {
	return []workload{
		generate("key", 16384, func(g generator) string { return g.key(g.between(1, 7)) }),
		generate("token", 16384, func(g generator) string { return g.token(g.between(8, 32)) }),
		generate("value", 16384, func(g generator) string { return g.sized(8, 64, g.value) }),
		generate("url", 4096, func(g generator) string { return g.sized(60, 200, g.url) }),
		generate("json", 1024, func(g generator) string {
			return "[" + fill(g.between(1<<10, 4<<10)-150, g.object) + "{}]"
		}),
		generate("cjk", 512, func(g generator) string { return fill(g.between(1<<10, 4<<10), g.ideograph) }),
		generate("prose", 8, func(g generator) string { return fill(large, g.sentence)[:large] }),
		generate("clean", 8, func(g generator) string { return g.token(large) }),
		generate("binary", 8, func(g generator) string { return string(g.bytes(large)) }),
		generate("title", 16384, func(g generator) string { return g.title(g.between(10, 40)) }),
		generate("russian", 8192, func(g generator) string { return g.russian(g.between(20, 100)) }),
		generate("mixed", 512, func(g generator) string { return fill(g.between(1<<10, 4<<10), g.ideographOrASCII) }),
	}
})

func named(name string) workload {
	return workloads()[slices.IndexFunc(workloads(), func(w workload) bool { return w.name == name })]
}

// mapped returns w with each string converted.
func (w workload) mapped(convert func(string) string) workload {
	result := workload{name: w.name}
	for _, s := range w.strings {
		result.strings = append(result.strings, convert(s))
	}
	return result
}

// oneInFour returns text in which one byte in four is a space, either regularly or at random.
func oneInFour(shuffled bool) workload {
	return generate(fmt.Sprint("shuffled=", shuffled), 8, func(g generator) string {
		b := []byte(g.token(large))
		for i := 3; i < len(b); i += 4 {
			b[i] = ' '
		}
		if shuffled {
			g.Shuffle(len(b), func(i, j int) { b[i], b[j] = b[j], b[i] })
		}
		return string(b)
	})
}

func fill(size int, next func() string) string {
	var b strings.Builder
	for b.Len() < size {
		b.WriteString(next())
	}
	return b.String()
}

func (g generator) between(least, most int) int { return least + g.IntN(most-least+1) }

func (g generator) sized(least, most int, next func() string) string {
	for {
		if s := next(); least <= len(s) && len(s) <= most {
			return s
		}
	}
}

func (g generator) bytes(n int) []byte {
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(g.Uint32())
	}
	return b
}

func (g generator) key(n int) string {
	return strings.NewReplacer("-", "0", "_", "a").Replace(g.token(n))
}

func (g generator) token(n int) string { return base64.RawURLEncoding.EncodeToString(g.bytes(n))[:n] }

var vocabulary = strings.Fields(`the of and to a in is it that was for on are with as they be at one have this from
	by but some what there we can out other were all your when up use word how said each which their time will way
	about many then them would write like these long make thing see two look more day could come number sound people
	water called first down side been find work part place made where after little only round year every good under
	through sentence great think before between country government question important different business information`)

func (g generator) word() string { return vocabulary[g.IntN(len(vocabulary))] }

func (g generator) words(least, most int, separator string) string {
	list := make([]string, g.between(least, most))
	for i := range list {
		list[i] = g.word()
	}
	return strings.Join(list, separator)
}

func (g generator) sentence() string {
	s := g.words(3, 12, " ") + ", " + g.words(3, 12, " ") + ". "
	return strings.ToUpper(s[:1]) + s[1:]
}

func (g generator) value() string {
	switch g.IntN(5) {
	case 0:
		return g.words(1, 2, ".") + "@" + g.word() + ".example"
	case 1:
		return fmt.Sprintf("20%02d-%02d-%02dT%02d:%02d:%02d+01:00",
			g.IntN(30), 1+g.IntN(12), 1+g.IntN(28), g.IntN(24), g.IntN(60), g.IntN(60))
	case 2:
		return g.words(2, 10, " ")
	case 3:
		return "/" + g.words(2, 8, "/")
	}
	return base64.StdEncoding.EncodeToString(g.bytes(g.between(6, 32)))
}

func (g generator) url() string {
	s := "https://" + g.words(1, 2, ".") + ".example/" + g.words(1, 4, "/") + "?id=" + g.token(g.between(4, 20))
	for range g.between(1, 10) {
		s += "&" + g.word() + "=" + g.words(1, 2, "-")
	}
	return s
}

func (g generator) object() string {
	return fmt.Sprintf(`{"id":%d,%q:%q,%q:["%s"],%q:%t,%q:%q},`, g.IntN(1e6), g.word(), g.words(1, 5, " "),
		g.word(), g.words(1, 3, `","`), g.word(), g.IntN(2) == 0, g.word(), g.token(g.between(4, 16)))
}

func (g generator) ideograph() string {
	if g.IntN(3) == 0 {
		return string(rune(g.between(0x3041, 0x3096))) // hiragana
	}
	return string(rune(g.between(0x4e00, 0x9fa5)))
}

// ideographOrASCII returns an ideograph or, one time in five, a space, a digit or punctuation.
func (g generator) ideographOrASCII() string {
	const ascii = "    0123456789,.-:()"
	if g.IntN(5) == 0 {
		return string(ascii[g.IntN(len(ascii))])
	}
	return g.ideograph()
}

func (g generator) title(characters int) (s string) {
	for range characters {
		s += g.ideographOrASCII()
	}
	return s
}

// russian returns words of 2 to 11 letters with spaces between them. One word in four is a number.
func (g generator) russian(characters int) string {
	var text []rune
	for len(text) < characters {
		first, last, length := 'а', 'я', g.between(2, 11)
		if g.IntN(4) == 0 {
			first, last, length = '0', '9', g.between(1, 4)
		}
		for range length {
			text = append(text, rune(g.between(int(first), int(last))))
		}
		text = append(text, ' ')
	}
	return string(text[:characters])
}

// path returns a path of 2 to 6 segments. One path in five has a segment that needs escapes.
func (g generator) path() string {
	segments := strings.Split(g.words(2, 6, "/"), "/")
	if g.IntN(5) == 0 {
		segments[g.IntN(len(segments))] = g.words(2, 3, " ") + g.ideograph()
	}
	return strings.Join(segments, "/")
}
