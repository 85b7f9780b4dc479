package token

func golang() *Language {
	e := &escapes{letters: "abfnrtv", itself: `\'"`, octal: true, x: exactly(2), u: exactly(4), bigU: exactly(8)}
	return &Language{
		Names: "Go", Extensions: ".go",
		lexicon: lexicon{
			lineComments: slashes, blockComment: cComment, operators: ":= &^ &^=",
			directive:          "//%s", // go doc hides a comment with no space after the slashes
			directiveComesLast: true,   // where gofmt would move it
			quotes: []Quote{
				{open: `"`, escapes: e, isBytes: true},
				{open: `'`, escapes: e, Char: &untyped, isBytes: true},
				{open: "`", multiline: true},
			},
		},
		Expressions: Expressions{
			Binary:      []Words{"||", "&&", "== != < <= > >=", "+ - | ^", "* / % << >> & &^"},
			MemberSigns: ".", Join: "+", ComparesStrings: true, EndOfType: endOfGoType,
			HasBareLists: true,
		},
		Statements: Statements{
			Keywords: "return if else switch case default range", LineEnd: AlwaysEnds,
			SwitchWords: "switch", LabelWord: "case",
			ReadingWords: "range", LoopWords: "for",
			FallWord: "fallthrough",
		},
		Bindings: Bindings{
			Binders: "for var const goto", FunctionWords: "func", Signs: ":=",
			GroupWords: "const var", Counter: "iota",
			Name: goName, Declares: goDeclares, IsConstant: withWord("const"), IsFunctionName: isGoMethod,
			TypeWord: "type",
		},
		Scoping: Scoping{Hoists: OuterConstants},
		Numbers: Numbers{
			Types: Types{
				"byte": Uint8, "rune": Int32, "int": atLeast32, "uint": atLeast32Counts, "bool": Bool,
			},
			Modifiers: "const var map struct _",
			Variable:  Uint8, LeadingZero: MakesOctal, NamesTypes: true, Length: goLength,
		},
		Library: Library{
			Functions: Functions{
				"unicode.IsLetter": isLetter, "unicode.IsDigit": isDigit,
				"strings.ContainsRune": contains, "bytes.ContainsRune": contains,
				"strings.IndexByte": indexOf,
				"strings.IndexRune": indexOf, "bytes.IndexByte": indexOf,
				"[]byte": Wrapper{IsWritable: true}, "[]rune": Wrapper{IsWritable: true},
				"regexp.MustCompile": Pattern{}, "regexp.Compile": Pattern{}, "regexp.MatchString": Pattern{},
			},
			Readers:    "len",
			ListTakers: "Trim TrimLeft TrimRight ContainsAny IndexAny LastIndexAny ContainsRune IndexByte IndexRune",
			Integers:   map[string]int{"utf8.RuneSelf": 0x80},
		},
		Regexps: Dialect{
			Numbers: `\x{H} \0 \0oo \ooo`, Anchors: `\A \z`,
			HasPOSIX: true, HasCategories: true, HasVTab: true,
			Spaces: "\t\n\f\r ", Shorthands: OnlyASCII, NamedClasses: OnlyASCII,
			Flags: Flags{Folds: "i", Multiline: "m", Harmless: "s U"},
		},
	}
}

// endOfGoType skips [N]T, []T, map[K]V and map[K]struct{}.
func endOfGoType(f *File, i int) int {
	if f.Is(i, "map") {
		i++
	}
	if !f.Is(i, "[") {
		return 0
	}
	element := f.Skip(i)
	if f.Is(element, "struct") {
		return f.Skip(element + 1)
	}
	return element + 1
}

// goName finds the x of "var x T", "x" and "a.x", and none in "x[i]".
func goName(f *File, head Span) int {
	for i := head.From; i < head.To; i = f.Skip(i) {
		if !f.IsWord(i) || f.IsKeyword(i) || f.Is(i+1, ".") {
			continue
		}
		if f.Is(i+1, "[") && f.Skip(i+1) == head.To {
			return 0
		}
		return i
	}
	return 0
}

func goDeclares(f *File, head Span, name int) bool {
	isInGroup := f.Is(f.Parent(name), "(")
	needsNoKeyword := name == head.From && (f.Is(head.To, ":=") || isInGroup)
	return !f.Is(head.From-1, ",") && (f.Is(name-1, "var", "const") || needsNoKeyword)
}

// isGoMethod looks for a receiver before the name.
func isGoMethod(f *File, name int) bool {
	keyword := f.Partner(name-1) - 1
	return f.Is(name-1, ")") && f.Is(keyword, "func") && f.StartsLine(keyword)
}

func goLength(f *File, s Span, _ int) (length Span, isMap bool) {
	open := f.Find(s, "[")
	if isMap = f.Has(s, "map"); isMap || open == 0 || f.Is(open+1, "...") {
		return Span{}, isMap
	}
	return f.Inside(open), false
}
