package source

import (
	"slices"
	"strings"
	"sync"
)

var languages = sync.OnceValue(func() (all []*language) {
	for _, describe := range []func() *language{
		cLanguage, csharpLanguage, goLanguage, javaLanguage, javascriptLanguage, kotlinLanguage,
		phpLanguage, pythonLanguage, rubyLanguage, rustLanguage, swiftLanguage, zigLanguage,
	} {
		all = append(all, describe().prepare())
	}
	return all
})

var (
	slashes  = []string{"//"}
	cComment = [2]string{"/*", "*/"}
	twoHex   = [2]int{2, 2}
	// In single quotes, PHP and Ruby have only these two escapes.
	barelyEscaped = &escapes{itself: `\'`, otherwise: keepsBackslash}
)

const (
	asciiSpaces = "\t\n\v\f\r "
	cOperators  = "??\n||\n&&\n|\n^\n&\n== != === !==\n< > <= >= instanceof in is\n<< >> >>>\n+ -\n* / %\n**"
)

// hashed gives a raw string's quotes with up to four '#' around them.
func hashed(prefix string, q quote) (quotes []quote) {
	for n := 1; n <= 4; n++ {
		q.open, q.close = prefix+strings.Repeat("#", n)+`"`, `"`+strings.Repeat("#", n)
		quotes = append(quotes, q)
	}
	return quotes
}

func cLanguage() *language {
	e := &escapes{letters: "abefnrtv", itself: `\'"?`, octal: true, hexDigits: [2]int{1, 8}, unicode: true}
	return &language{
		name: "C, C++", extensions: strings.Fields(".c .h .cc .cpp .cxx .hh .hpp .hxx .ipp .inl"), family: cFamily,
		lineComments: slashes, blockComment: cComment, directives: true,
		quotes: []quote{
			{open: `"`, close: `"`, escapes: e, isBytes: true}, {open: `u8"`, close: `"`, escapes: e, isBytes: true},
			{open: `L"`, close: `"`, escapes: e}, {open: `u"`, close: `"`, escapes: e}, {open: `U"`, close: `"`, escapes: e},
			{open: `'`, close: `'`, escapes: e, isChar: true}, {open: `L'`, close: `'`, escapes: e, isChar: true},
			{open: `R"(`, close: `)"`, multiline: true, isBytes: true},
		},
		typeFirst: true, operators: "...\n" + strings.Replace(cOperators, " instanceof in is", "", 1), aliases: map[string]string{"...": "..="},
		joinsLiterals: true, zeroIsFalse: true, leadingZero: true, intBits: 32,
		types:   map[string]intType{"char": plainChar, "short": int16Type, "int": int32Type, "long": atLeast32, "size_t": atLeast32},
		regexps: regexpDialect{hasPOSIX: true, onlyHex: true},
	}
}

func csharpLanguage() *language {
	e := &escapes{letters: "0abefnrtv", itself: `\'"`, hexDigits: [2]int{1, 4}, unicode: true}
	braces := [2]string{"{", "}"}
	return &language{
		name: "C#", extensions: []string{".cs"}, family: csharp,
		lineComments: slashes, blockComment: cComment, directives: true,
		quotes: []quote{
			{open: `"`, close: `"`, escapes: e}, {open: `'`, close: `'`, escapes: e, isChar: true},
			{open: `@"`, close: `"`, multiline: true, doubles: true}, {open: `$"`, close: `"`, escapes: e, embeds: braces},
			{open: `$@"`, close: `"`, multiline: true, doubles: true, embeds: braces},
			{open: `@$"`, close: `"`, multiline: true, doubles: true, embeds: braces},
			{open: `"""`, close: `"""`, multiline: true, isOpaque: true}, {open: `$"""`, close: `"""`, multiline: true, isOpaque: true},
		},
		typeFirst: true, hoists: true, operators: "or\nand\n" + cOperators, aliases: map[string]string{"or": "pattern", "and": "pattern"}, intBits: 32,
		types: map[string]intType{
			"byte": uint8Type, "sbyte": int8Type, "char": uint16Type, "short": int16Type, "ushort": uint16Type,
			"int": int32Type, "uint": uint32Type, "long": int64Type, "ulong": uint64Type,
		},
		regexps: regexpDialect{hasVTab: true},
	}
}

func goLanguage() *language {
	e := &escapes{letters: "abfnrtv", itself: `\'"`, octal: true, hexDigits: twoHex, unicode: true}
	return &language{
		name: "Go", extensions: []string{".go"}, family: golang,
		lineComments: slashes, blockComment: cComment,
		quotes: []quote{
			{open: `"`, close: `"`, escapes: e, isBytes: true}, {open: `'`, close: `'`, escapes: e, isChar: true, isBytes: true},
			{open: "`", close: "`", multiline: true},
		},
		newlineEnds: true, hoists: true, operators: "||\n&&\n== != < <= > >=\n+ - | ^\n* / % << >> & &^", leadingZero: true,
		types:   map[string]intType{"byte": uint8Type, "rune": int32Type, "int": atLeast32, "uint": {bits: 32, isVague: true}},
		regexps: regexpDialect{hasPOSIX: true, isASCII: true, spaces: "\t\n\f\r ", hasVTab: true},
	}
}

func javaLanguage() *language {
	e := &escapes{letters: "bfnrt", itself: `\'"`, octal: true, unicode: true}
	return &language{
		name: "Java", extensions: []string{".java"}, family: java,
		lineComments: slashes, blockComment: cComment, wordBytes: "$",
		quotes: []quote{
			{open: `"`, close: `"`, escapes: e}, {open: `'`, close: `'`, escapes: e, isChar: true},
			{open: `"""`, close: `"""`, escapes: e, multiline: true, isOpaque: true},
		},
		typeFirst: true, operators: strings.Replace(cOperators, " in is", "", 1), leadingZero: true, intBits: 32,
		types:   map[string]intType{"byte": int8Type, "char": uint16Type, "short": int16Type, "int": int32Type, "long": int64Type},
		regexps: regexpDialect{nests: true, spaces: asciiSpaces},
	}
}

func javascriptLanguage() *language {
	e := &escapes{letters: "bfnrtv", octal: true, hexDigits: twoHex, unicode: true, otherwise: dropsBackslash}
	return &language{
		name: "JavaScript, TypeScript", extensions: strings.Fields(".js .mjs .cjs .jsx .ts .mts .cts .tsx"), family: javascript,
		lineComments: slashes, blockComment: cComment, wordBytes: "$#", slashRegexps: true,
		quotes: []quote{
			{open: `"`, close: `"`, escapes: e}, {open: `'`, close: `'`, escapes: e},
			{open: "`", close: "`", escapes: e, multiline: true, embeds: [2]string{"${", "}"}},
			{open: "String.raw`", close: "`", escapes: &escapes{otherwise: keepsBackslash}, multiline: true, embeds: [2]string{"${", "}"}},
		},
		operators: strings.Replace(cOperators, " is", "", 1), noCharType: true, zeroIsFalse: true,
		regexps: regexpDialect{isASCII: true, spaces: asciiSpaces, hasVTab: true},
	}
}

func kotlinLanguage() *language {
	e := &escapes{letters: "bnrt", itself: `\'"$`, unicode: true}
	embeds := [2]string{"${", "}"}
	return &language{
		name: "Kotlin", extensions: []string{".kt", ".kts"}, family: kotlin,
		lineComments: slashes, blockComment: cComment, nestedBlocks: true,
		quotes: []quote{
			{open: `"`, close: `"`, escapes: e, embeds: embeds, embedsNames: true}, {open: `'`, close: `'`, escapes: e, isChar: true},
			{open: `"""`, close: `"""`, multiline: true, embeds: embeds, embedsNames: true},
		},
		hoists: true, intBits: 32,
		operators: "||\n&&\n== != === !==\n< > <= >=\nin is\n?:\nand or xor shl shr ushr until to step\n.. ..<\n+ -\n* / %",
		aliases:   map[string]string{"and": "&", "or": "|", "xor": "^", "shl": "<<", "shr": ">>", "..": "..=", "until": "..", "..<": ".."},
		types:     map[string]intType{"Byte": int8Type, "Char": uint16Type, "Short": int16Type, "Int": int32Type, "Long": int64Type},
		regexps:   regexpDialect{nests: true, spaces: asciiSpaces},
	}
}

func phpLanguage() *language {
	e := &escapes{letters: "efnrtv", itself: `\"$`, octal: true, hexDigits: [2]int{1, 2}, unicode: true, otherwise: keepsBackslash}
	return &language{
		name: "PHP", extensions: []string{".php"}, family: php,
		lineComments: []string{"//", "#"}, blockComment: cComment, wordBytes: "$",
		quotes: []quote{
			{open: `"`, close: `"`, escapes: e, isBytes: true, multiline: true, embeds: [2]string{"{$", "}"}, embedsNames: true},
			{open: `'`, close: `'`, escapes: barelyEscaped, multiline: true},
			{open: "?>", close: "<?", multiline: true, isOpaque: true}, // the page between two pieces of code
		},
		typeFirst: true, hoists: true, noCharType: true, zeroIsFalse: true, leadingZero: true, intBits: 32,
		operators: "or\nxor\nand\n??\n||\n&&\n|\n^\n&\n== != === !== <>\n< > <= >=\n.\n<< >>\n+ -\n* / %\n**",
		aliases:   map[string]string{"or": "||", "and": "&&", "<>": "!="},
		types:     map[string]intType{"int": atLeast32},
		regexps:   regexpDialect{hasPOSIX: true, spaces: asciiSpaces, hasDelimiter: true},
	}
}

func pythonLanguage() *language {
	var quotes []quote
	for _, prefix := range strings.Split(" r R u U b B f F rb br Rb rB RB bR Br BR rf fr Rf rF RF fR Fr FR", " ") {
		has := func(letter string) bool { return strings.Contains(strings.ToLower(prefix), letter) }
		q := quote{isBytes: has("b")}
		q.escapes = &escapes{letters: "abfnrtv", itself: `\'"`, octal: true, hexDigits: twoHex, unicode: !q.isBytes, otherwise: keepsBackslash}
		if has("r") { // a backslash still keeps a quote from closing it
			q.escapes = &escapes{otherwise: keepsBackslash}
		}
		if has("f") {
			q.embeds = [2]string{"{", "}"}
		}
		for _, mark := range []string{`"`, `'`, `"""`, `'''`} {
			q.open, q.close, q.multiline = prefix+mark, mark, len(mark) > 1
			quotes = append(quotes, q)
		}
	}
	return &language{
		name: "Python", extensions: []string{".py", ".pyi"}, family: python,
		lineComments: []string{"#"}, quotes: quotes,
		newlineEnds: true, indents: true, joinsLiterals: true, noCharType: true, zeroIsFalse: true,
		operators: "or\nand\n== != < <= > >= in is\n|\n^\n&\n<< >>\n+ -\n* / // %\n**",
		aliases:   map[string]string{"or": "||", "and": "&&"},
		regexps:   regexpDialect{hasVTab: true},
	}
}

func rubyLanguage() *language {
	e := &escapes{letters: "abefnrtv", octal: true, hexDigits: [2]int{1, 2}, unicode: true, otherwise: dropsBackslash}
	return &language{
		name: "Ruby", extensions: []string{".rb"}, family: ruby,
		lineComments: []string{"#"}, blockComment: [2]string{"=begin", "\n=end"}, wordBytes: "@", slashRegexps: true,
		quotes: []quote{
			{open: `"`, close: `"`, escapes: e, isBytes: true, multiline: true, embeds: [2]string{"#{", "}"}},
			{open: `'`, close: `'`, escapes: barelyEscaped, multiline: true},
			{open: "`", close: "`", escapes: e, isOpaque: true},
		},
		newlineEnds: true, indents: true, joinsLiterals: true, noCharType: true, leadingZero: true,
		operators: "and or\n.. ...\n||\n&&\n== != === =~ !~ <=>\n< <= > >=\n| ^\n&\n<< >>\n+ -\n* / %\n**",
		aliases:   map[string]string{"or": "||", "and": "&&", "..": "..=", "...": ".."},
		regexps:   regexpDialect{nests: true, hasPOSIX: true, spaces: asciiSpaces, hasVTab: true},
	}
}

func rustLanguage() *language {
	e := &escapes{letters: "0nrt", itself: `\'"`, hexDigits: twoHex, unicode: true}
	raw := quote{multiline: true}
	return &language{
		name: "Rust", extensions: []string{".rs"}, family: rust,
		lineComments: slashes, blockComment: cComment, nestedBlocks: true,
		quotes: slices.Concat(hashed("r", raw), hashed("br", raw), []quote{
			{open: `"`, close: `"`, escapes: e, multiline: true}, {open: `b"`, close: `"`, escapes: e, multiline: true, isBytes: true},
			{open: `'`, close: `'`, escapes: e, isChar: true}, {open: `b'`, close: `'`, escapes: e, isChar: true, isBytes: true},
			{open: `r"`, close: `"`, multiline: true}, {open: `br"`, close: `"`, multiline: true},
		}),
		hoists: true, infersTypes: true,
		// Ranges are read only in patterns, where they bind tighter than |.
		operators: "||\n&&\n== != < <= > >=\n|\n.. ..= ...\n^\n&\n<< >>\n+ -\n* / %",
		aliases:   map[string]string{"...": "..="},
		types:     map[string]intType{"char": uint32Type, "usize": {bits: 32, isVague: true}},
		regexps:   regexpDialect{nests: true, hasPOSIX: true, spaces: asciiSpaces, hasVTab: true},
	}
}

func swiftLanguage() *language {
	e := &escapes{letters: "0nrt", itself: `\'"`, unicode: true}
	return &language{
		name: "Swift", extensions: []string{".swift"}, family: swift,
		lineComments: slashes, blockComment: cComment, nestedBlocks: true, directives: true, wordBytes: "$",
		quotes: append(hashed("", quote{multiline: true}),
			quote{open: `"`, close: `"`, escapes: e, embeds: [2]string{`\(`, ")"}},
			quote{open: `"""`, close: `"""`, escapes: e, multiline: true, isOpaque: true}),
		hoists: true, noCharType: true, infersTypes: true,
		operators: "||\n&&\n== != < <= > >= ~=\n??\n... ..<\n+ - | ^\n* / % &\n<< >>",
		aliases:   map[string]string{"...": "..=", "..<": ".."},
		types:     map[string]intType{"Int": atLeast32},
		regexps:   regexpDialect{nests: true},
	}
}

func zigLanguage() *language {
	e := &escapes{letters: "nrt", itself: `\'"`, hexDigits: twoHex, unicode: true}
	return &language{
		name: "Zig", extensions: []string{".zig"}, family: zig,
		lineComments: slashes, wordBytes: "@",
		quotes: []quote{
			{open: `"`, close: `"`, escapes: e, isBytes: true}, {open: `'`, close: `'`, escapes: e, isChar: true, isBytes: true},
			{open: `\\`, close: "\n", isOpaque: true},
		},
		hoists: true, operators: "...\nor\nand\n== != < <= > >=\n& ^ |\n<< >>\n+ - ++\n* / % **",
		aliases: map[string]string{"or": "||", "and": "&&", "...": "..="},
		regexps: regexpDialect{nests: true},
	}
}
