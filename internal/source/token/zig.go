package token

func zig() *Language {
	e := &escapes{letters: "nrt", itself: `\'"`, x: exactly(2), braces: true}
	return &Language{
		Names: "Zig", Extensions: ".zig",
		lexicon: lexicon{
			lineComments: slashes, wordBytes: "@", ownStarts: `\`, takeOwn: takeZigLine,
			quotes: []Quote{
				{open: `"`, escapes: e, isBytes: true},
				{open: `'`, escapes: e, Char: &untyped, isBytes: true},
			},
		},
		Expressions: Expressions{
			Binary:      []Words{"...", "or", "and", "== != < <= > >=", "& ^ |", "<< >>", "+ - ++", "* / % **"},
			Aliases:     Aliases{"or": "||", "and": "&&", "...": "..="},
			MemberSigns: ".", Join: "++", HasClosureBars: true, EndOfType: endOfZigType,
			IsCapture: func(f *File, bar int) bool { return f.Is(bar-1, ")") && f.Is(bar+2, "|", ",") }, // for (s) |c|
		},
		Statements: Statements{
			Keywords: "return if else while switch", SwitchWords: "switch",
			LoopWords: "for",
		},
		Bindings: Bindings{
			Binders: "for const var", FunctionWords: "fn",
			Name: nameBeforeColon, Declares: withWord("const var"), IsTest: isZigTest,
			IsConstant: withWord("const"), Freezes: withWord("const"),
		},
		Scoping: Scoping{Hoists: ConstantsAnywhere},
		Numbers: Numbers{Types: Types{"bool": Bool}, Modifiers: "const var pub export _", Variable: Uint8},
		Library: Library{
			Functions: under([]string{"std.ascii.", "ascii."}, Functions{
				"isAlphanumeric": isASCIIAlphanumeric, "isAlphabetic": isASCIILetter,
				"isDigit": isASCIIDigit, "isASCII": isASCII,
			}, Functions{}),
			Readers: ".len",
		},
		Regexps: Dialect{Nests: true, HasCategories: true, Numbers: `\x{H}`, HasNoEngine: true},
	}
}

// takeZigLine reads one line of a multi-line string.
func takeZigLine(l *lexer) bool {
	if !l.sees(`\\`) {
		return false
	}
	l.emit(Opaque, lineLength(l.rest()))
	return true
}

// endOfZigType skips [N]T, and the dot that stands for any type.
func endOfZigType(f *File, i int) int {
	switch {
	case f.Is(i, "."):
		return i + 1
	case f.Is(i, "["):
		return f.Skip(i) + 1
	}
	return 0
}

// isZigTest matches the brace of test { and of test "name" {.
func isZigTest(f *File, i int) bool { return f.Is(i, "{") && (f.Is(i-1, "test") || f.Is(i-2, "test")) }
