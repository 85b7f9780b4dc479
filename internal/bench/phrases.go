package main

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// A script is a language's letters, and the legacy charset that has them.
type script struct {
	name, label string
	charset     encoding.Encoding
	letter      func(generator) string
	wordLength  [2]int // the least and the most letters
}

var scripts = []script{
	{"Chinese", "gbk", simplifiedchinese.GBK, generator.hanzi, [2]int{1, 4}},
	{"Japanese", "shift_jis", japanese.ShiftJIS, generator.kanaOrKanji, [2]int{2, 6}},
	{"Russian", "windows-1251", charmap.Windows1251, generator.cyrillic, [2]int{2, 11}},
}

// hanzi returns one of GB 2312's common characters.
func (g generator) hanzi() string {
	pair := []byte{byte(g.between(0xb0, 0xd6)), byte(g.between(0xa1, 0xfe))}
	return string(must(simplifiedchinese.GBK.NewDecoder().Bytes(pair)))
}

// kanaOrKanji returns a hiragana, or one of JIS X 0208's common kanji.
func (g generator) kanaOrKanji() string {
	if g.IntN(2) == 0 {
		return string(rune(g.between('ぁ', 'ん')))
	}
	pair := []byte{byte(g.between(0xb0, 0xce)), byte(g.between(0xa1, 0xfe))}
	return string(must(japanese.EUCJP.NewDecoder().Bytes(pair)))
}

func (g generator) cyrillic() string { return string(rune(g.between('а', 'я'))) }

// phrases have 2 to 6 words with spaces between them. One word in eight is a number.
func (s script) phrases() workload {
	return generate(s.name, 4096, func(g generator) string {
		words := make([]string, g.between(2, 6))
		for i := range words {
			for range g.between(s.wordLength[0], s.wordLength[1]) {
				words[i] += s.letter(g)
			}
			if g.IntN(8) == 0 {
				words[i] = fmt.Sprint(g.IntN(3000))
			}
		}
		return strings.Join(words, " ")
	})
}
