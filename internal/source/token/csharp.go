package token

import (
	"strings"
	"unicode"

	"github.com/percent/percent/internal/byteset"
)

func csharp() *Language {
	e := &escapes{letters: "0abefnrtv", itself: `\'"`, x: digitCount{1, 4}, u: exactly(4), bigU: exactly(8)}
	braces := marks{"{", "}"}
	return &Language{
		Names: "C#", Extensions: ".cs",
		lexicon: lexicon{
			lineComments: slashes, blockComment: cComment, directives: true,
			operators: "?.", ownStarts: `"$`, takeOwn: takeCSharpRawString,
			quotes: []Quote{
				{open: `"`, escapes: e}, {open: `'`, escapes: e, Char: &Uint16},
				{open: `@"`, multiline: true, doubles: true},
				{open: `$"`, escapes: e, embeds: braces},
				{open: `$@"`, multiline: true, doubles: true, embeds: braces},
				{open: `@$"`, multiline: true, doubles: true, embeds: braces},
			},
		},
		Expressions: Expressions{
			// The patterns "or" and "and" are parsed, so that a part of one is not mistaken for the whole.
			Binary:      append([]Words{"or", "and"}, cOperators("??", "", "in is")...),
			MemberSigns: ". ?. ::", StringSuffixes: "u8", Join: "+", HasTernary: true, ImpliedType: csharpImpliedType,
			HasPrefixCasts: true, HasTypeArguments: true, PatternOperators: "or and",
		},
		Statements: Statements{
			Keywords:    "return if else while do switch case when default throw yield await typeof using lock fixed",
			SwitchWords: "switch", LabelWord: "case", LabelOr: "or", FallsThrough: true,
			ReadingWords: "in", LoopWords: "for foreach",
			AnyLabel: "_",
		},
		Bindings: Bindings{
			Binders: "for foreach void const var goto catch", Signs: "=>", BodySigns: "=>",
			TypeFirst: true, HasEnums: true,
			Name: lastWord, Declares: declaredAfterType, Freezes: isCSharpProperty,
			IsConstant: func(f *File, head Span, name int) bool {
				return f.Has(head, "const") || isCSharpProperty(f, head, name)
			},
			IsFunctionName: followsType, Binds: isLambdaParameter,
		},
		Scoping: Scoping{
			ClassWords: "class struct interface record", NamespaceWords: "namespace enum",
			SelfWords: "this", ArgumentSign: ":", Hoists: ConstantsAnywhere, Overloads: true,
		},
		Numbers: Numbers{
			Types: Types{
				"byte": Uint8, "sbyte": Int8, "char": Uint16, "short": Int16, "ushort": Uint16,
				"int": Int32, "uint": Uint32, "long": Int64, "ulong": Uint64, "bool": Bool, "Boolean": Bool,
			},
			Modifiers: "const static readonly public private protected internal var new this in ref List ReadOnlySpan",
			IntBits:   32, Variable: Uint32,
			// Any literal may be unsigned, as one in hex may in C.
			LiteralTypes: func(suffix string, _ bool) []IntType {
				return cLiteralTypes(strings.Replace(suffix, "l", "ll", 1), false)
			},
		},
		Library: Library{
			Functions: under([]string{"char.", "Char."}, Functions{
				"IsLetterOrDigit":      unicodeTest(unicode.L, unicode.Nd),
				"IsAsciiLetterOrDigit": isASCIIAlphanumeric,
				"IsLetter":             isLetter, "IsAsciiLetter": isASCIILetter,
				"IsDigit": isDigit, "IsAsciiDigit": isASCIIDigit,
				"IsAsciiHexDigit": asciiTest(byteset.HexDigits), "IsAscii": isASCII,
			}, Functions{
				".Contains": contains, ".IndexOf": indexOf,
				".ToCharArray": writableCollection, "HashSet": writableCollection,
				"SearchValues.Create": frozenCollection,
				"Regex":               patternAndFlags, "GeneratedRegex": patternAndFlags,
				"Regex.IsMatch": Pattern{At: 1, FlagsAt: 2}, "Regex.Match": Pattern{At: 1, FlagsAt: 2},
				"Regex.Replace": Pattern{At: 1, FlagsAt: 3},
			}),
			WholeAnnotations: "RegularExpression RegularExpressionAttribute",
			Readers:          ".Length .Count .Contains .IndexOf",
			ListTakers:       "Trim TrimStart TrimEnd IndexOfAny ContainsAny",
		},
		Regexps: Dialect{
			Numbers: `\uHHHH \0 \0oo \ooo`, BadEscapes: "_", Anchors: `\A \Z \z`,
			Subtracts: true, HasCategories: true, NeedsBraces: true,
			HasVTab: true, Shorthands: AllOfUnicode, LooseEnds: `$ \Z`,
			Flags: Flags{
				Folds: "i IgnoreCase", Verbose: "x IgnorePatternWhitespace", Multiline: "m Multiline",
				Harmless: "n s None Compiled CultureInvariant ExplicitCapture NonBacktracking Singleline",
			},
		},
	}
}

// csharpImpliedType finds the T of "T x = new(…)" and of "T<U> x = new(…)".
func csharpImpliedType(f *File, keyword int) int {
	sign, name := keyword-1, keyword-2
	argument := name - 2 // the U of "T<U> x"
	switch {
	case !f.Is(sign, "=", "=>") || !f.IsWord(name):
		return 0
	case f.Is(argument-1, "<") && f.Is(argument+1, ">"):
		return argument - 2
	case f.IsWord(name - 1):
		return name - 1
	}
	return 0
}

// isCSharpProperty recognises "T X => …", which gives a fresh value each time.
func isCSharpProperty(f *File, head Span, _ int) bool { return f.Is(head.To, "=>") }

// takeCSharpRawString reads a string between three or more quotes, which may follow some '$'.
func takeCSharpRawString(l *lexer) bool {
	const mostDollars = 4
	dollars := 0
	for dollars < mostDollars && l.ahead(dollars) == '$' {
		dollars++
	}
	text := l.rest()[dollars:]
	quotes := len(text) - len(strings.TrimLeft(text, `"`))
	if quotes >= len(`"""`) {
		l.takeQuoteRun(dollars, quotes)
	}
	return quotes >= len(`"""`)
}
