package token

import (
	"regexp"
	"strings"

	"github.com/percent/percent/internal/byteset"
)

var (
	slashes  = []string{"//"}
	cComment = marks{"/*", "*/"}
)

// cOperators returns C's binary operators, with a level looser than ||, and more at the levels of == and <.
func cOperators(loosest, equalities, orders Words) []Words {
	return []Words{
		loosest, "||", "&&", "|", "^", "&",
		"== != " + equalities, "< > <= >= " + orders,
		"<< >> >>>", "+ -", "* / %", "**",
	}
}

func c() *Language {
	const anyNumber = 64 // \x takes all the digits that follow
	e := &escapes{
		letters: "abefnrtv", itself: `\'"?`, octal: true, x: digitCount{1, anyNumber},
		u: exactly(4), bigU: exactly(8), joinsLines: true,
	}
	return &Language{
		Names: "C C++", Extensions: ".c .h .cc .cpp .cxx .hh .hpp .hxx .ipp .inl",
		lexicon: lexicon{
			directive:    "/* %s */", // C89 has no other comment
			blockComment: cComment, directives: true, separator: '\'', ownStarts: "/RLuU", takeOwn: takeC,
			quotes: []Quote{
				{open: `"`, escapes: e, isBytes: true},
				{open: `u8"`, escapes: e, isBytes: true},
				{open: `L"`, escapes: e}, {open: `u"`, escapes: e},
				{open: `U"`, escapes: e},
				{open: `'`, escapes: e, Char: &plainChar},
				{open: `L'`, escapes: e, Char: &plainChar},
				{open: `R"(`, close: `)"`, multiline: true, isBytes: true},
			},
		},
		Expressions: Expressions{
			Binary: cOperators("...", "", ""), Aliases: Aliases{"...": "..="},
			MemberSigns: ". -> ::", StringSuffixes: "s sv",
			HasTernary: true, HasMacros: true, HasPointers: true, JoinsLiterals: true,
			HasPrefixCasts: true, HasTypeArguments: true, HasDesignators: true,
		},
		Statements: Statements{
			Keywords:    "return if else while do switch case default throw sizeof",
			SwitchWords: "switch", LabelWord: "case", FallsThrough: true,
			ReadingWords: "sizeof", LoopWords: "for",
		},
		Bindings: Bindings{
			Binders:   "for void const delete goto catch",
			TypeFirst: true, HasEnums: true, HasBraceValues: true,
			Name: cName, Declares: declaredAfterType, IsConstant: isCConstant, Freezes: withWord("const constexpr"),
			LiteralIsWritable: func(*File, int) bool { return true },
			IsFunctionName:    followsType,
			BindsArguments:    func(f *File, open int) bool { return f.Is(open-1, "tie") },
			TypeWord:          "typedef", ExternWord: "extern", TemplateWord: "template", NonParameters: "void",
		},
		Scoping: Scoping{
			ClassWords: "class struct", NamespaceWords: "namespace enum", SelfWords: "this",
			Hoists: Nowhere, Overloads: true,
		},
		Numbers: Numbers{
			Types: Types{
				"char": plainChar, "short": Int16, "int": Int32, "long": atLeast32,
				"size_t": atLeast32, "bool": Bool, "_Bool": Bool,
				"u_char": Uint8, "uchar": Uint8, "guchar": Uint8, "BYTE": Uint8,
			},
			Modifiers: `const constexpr constinit static extern inline volatile register auto unsigned signed struct
				new std array vector static_cast alignas __attribute__ public private protected`,
			IntBits: 32, Variable: Uint32, LeadingZero: MakesOctal,
			BytesMayBeSigned: true, ZeroIsFalse: true, TruthsAreNumbers: true, NamesTypes: true,
			LiteralTypes: cLiteralTypes, TypeOfWords: cTypeOfWords, Length: cLength,
			SignWords: "signed unsigned",
		},
		Library: Library{
			Functions: under([]string{"", "::", "std::"}, Functions{
				"isalnum": localeTest(byteset.Alphanumeric), "isalpha": localeTest(byteset.Letters),
				"isdigit": localeTest(byteset.Digits), "isxdigit": localeTest(byteset.HexDigits),
				"islower": localeTest(lowerCase), "isupper": localeTest(upperCase),
				"ispunct": localeTest(byteset.Punctuation), "isgraph": localeTest(byteset.Visible),
				"isprint": localeTest(byteset.Printable), "iscntrl": localeTest(byteset.Controls),
				"isascii": isASCII,
				"strchr":  Search{EndsAtNUL: true},
				"regex":   patternAndFlags, "regcomp": Pattern{At: 1, FlagsAt: 2, IsPOSIX: true},
			}, Functions{
				"std::string": Wrapper{IsWritable: true}, "std::string_view": Wrapper{},
			}),
			Readers: "sizeof strlen strchr strspn strcspn strpbrk .size .length .count .contains",
			ListTakers: `strchr strspn strcspn strpbrk strtok
				find_first_of find_first_not_of find_last_of find_last_not_of`,
			Integers: map[string]int{"NULL": 0, "nullptr": 0},
		},
		Regexps: Dialect{
			Numbers: `\x{H}`, MayBeEmpty: true,
			HasPOSIX: true, OnlyNumbers: true, HasNoEngine: true,
			Flags: Flags{
				Folds: "icase REG_ICASE", Harmless: "ECMAScript optimize nosubs REG_EXTENDED REG_NOSUB",
			},
		},
	}
}

var cRawString = regexp.MustCompile(`^(?:L|u8?|U)?R"([^\s()\\"]{0,16})\(`)

// takeC reads a line comment, which a backslash at its end continues, and the raw strings that no quote describes.
func takeC(l *lexer) bool {
	const longestStart = len(`u8R"0123456789abcdef(`)
	rest := l.rest()
	if l.sees("//") {
		n := lineLength(rest)
		for n < len(rest) && rest[n-1] == '\\' {
			n += 1 + lineLength(rest[n+1:])
		}
		l.skipComment(n)
		return true
	}
	head := rest[:min(len(rest), longestStart)]
	if l.sees(`R"(`) || !strings.Contains(head, `R"`) || !cRawString.MatchString(head) {
		return false
	}
	match := cRawString.FindStringSubmatch(head)
	l.emitQuoted(Opaque, &Quote{open: match[0], close: ")" + match[1] + `"`, multiline: true})
	return true
}

// cName finds the x of "T x" and of "T x[N] ATTRIBUTE".
func cName(f *File, head Span) int {
	// A type and a name come before the length. A bracket counts as one of them, with all that it holds.
	afterTwo := f.Skip(f.Skip(head.From))
	if bracket := f.Find(Span{afterTwo, head.To}, "["); bracket > 0 {
		head.To = bracket
	}
	return lastWord(f, head)
}

func isCConstant(f *File, head Span, name int) bool {
	before := Span{head.From, name}
	isPointer := f.Is(name-1, "*") // then it is what the pointer points to that is const
	return f.Has(before, "constexpr") || f.Has(before, "const") && !isPointer
}

// cLiteralTypes follows C11 §6.4.4.1.
func cLiteralTypes(suffix string, isDecimal bool) (types []IntType) {
	widths := []IntType{Uint32, Uint64}
	switch strings.Count(suffix, "l") {
	case 1:
		widths = []IntType{atLeast32Counts, Uint64}
	case 2:
		widths = []IntType{Uint64}
	}
	isUnsigned := strings.Contains(suffix, "u")
	for _, unsigned := range widths {
		signed := unsigned
		signed.IsSigned = true
		if !isUnsigned {
			types = append(types, signed)
		}
		if isUnsigned || !isDecimal {
			types = append(types, unsigned)
		}
	}
	return types
}

// cTypeOfWords recognises "long long", and "signed" or "unsigned" with or without a type.
func cTypeOfWords(f *File, s Span, t IntType) (IntType, bool) {
	long, sign := f.Find(s, "long"), f.Find(s, f.Lang.SignWords.List()...)
	if long > 0 && f.Has(Span{long + 1, s.To}, "long") {
		t = Int64
	}
	if sign > 0 {
		if t == untyped {
			t = Int32
		}
		t.IsSigned = f.Is(sign, "signed")
		t.IsVague = t.IsVague && t.Bits > 8
	}
	return t, t != untyped
}

// cLength finds the N of "T t[N]" and of "std::array<T, N> t".
func cLength(f *File, s Span, name int) (length Span, isMap bool) {
	comma := f.Find(s, ",")
	switch {
	case s.Holds(name+1) && f.Is(name+1, "["):
		return f.Inside(name + 1), false
	case comma > 0 && f.Is(name-1, ">"):
		return Span{comma + 1, name - 1}, false
	}
	return Span{}, false
}
