package token

import (
	"strings"
	"unicode"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

func python() *Language {
	const codecs = `"ascii" 'ascii' "utf-8" 'utf-8' "utf8" "latin1" "latin-1" 'latin-1'`
	return &Language{
		Names: "Python", Extensions: ".py .pyi",
		lexicon: lexicon{
			lineComments: []string{"#"}, directive: "# %s", quotes: pythonQuotes(),
			operators: ":= // //=", joinsLines: true,
		},
		Expressions: Expressions{
			Binary: []Words{
				"or", "and", "== != < <= > >= in is", "|", "^",
				"&", "<< >>", "+ -", "* / // %", "**",
			},
			Aliases:     Aliases{"or": "||", "and": "&&", "not": "!"},
			MemberSigns: ".", Spread: "*", Join: "+", SetOperators: "+ | - &",
			HasTuples: true, ChainsComparisons: true, JoinsLiterals: true, CharsAreStrings: true,
			KeysMakeMaps: true, HasBareLists: true,
		},
		Statements: Statements{
			Keywords: "return if elif else while case yield await raise assert from",
			LineEnd:  AlwaysEnds, Indents: true,
			SwitchWords: "match", LabelWord: "case", LabelOr: "|",
			ReadingWords: "in", LoopWords: "for",
			ElseIfWord: "elif", GuardWord: "if", AnyLabel: "_", HasDocstrings: true,
		},
		Bindings: Bindings{
			Binders: "for del lambda import", FunctionWords: "def", LambdaWord: "lambda", Signs: ":=",
			Name: pythonName, Declares: declaredByAssignment, IsConstant: never,
			Binds:         func(f *File, _ Span, before, _ int) bool { return f.Is(before, "case") },
			NonParameters: "self cls",
		},
		Scoping: Scoping{
			ClassWords: "class", SelfWords: "self cls", OuterWords: "global nonlocal",
			ArgumentSign: "=", Members: BareInClassBody, AssignsLocally: true, LeavesBlock: always,
		},
		Numbers: Numbers{ZeroIsFalse: true, ErasesTypes: true},
		Library: Library{
			Functions: under([]string{"re."}, Functions{
				"compile": patternAndFlags, "fullmatch": Pattern{FlagsAt: 2, MatchesAll: true},
				"match": Pattern{FlagsAt: 2}, "search": Pattern{FlagsAt: 2},
				"findall": Pattern{FlagsAt: 2}, "finditer": Pattern{FlagsAt: 2},
				"split": Pattern{FlagsAt: 3}, "sub": Pattern{FlagsAt: 4}, "subn": Pattern{FlagsAt: 4},
			}, Functions{
				"regex.compile": patternAndFlags,
				".isalnum":      unicodeTest(unicode.L, unicode.N), ".isalpha": isLetter,
				".isdigit": Test{Holds: isPythonDigit},
				".islower": unicodeTest(unicode.Ll, unicode.Other_Lowercase), ".isupper": unicodeTest(unicode.Lu),
				".isascii": isASCII,
				".find":    indexOf, "ord": Code{}, "chr": Chr{}, ".join": Join{},
				"set": writableCollection, "list": writableCollection,
				"frozenset": frozenCollection, "tuple": frozenCollection,
				"bytes": Wrapper{}, "bytearray": Wrapper{IsWritable: true},
				".encode": Wrapper{Options: codecs}, ".decode": Wrapper{Options: codecs},
				".union": SetOperator("|"), ".difference": SetOperator("-"),
			}),
			Arrays: Arrays{
				"tuple": {}, "list": {IsWritable: true}, "bytes": {Type: Uint8},
				"bytearray": {IsWritable: true, Type: Uint8},
			},
			Readers: `len set frozenset bytes tuple list sorted min max join .copy .count .__contains__
				.issubset .issuperset .isdisjoint .intersection .union .difference`,
			ListTakers:    "strip lstrip rstrip quote quote_plus quote_from_bytes",
			WholeMatchers: "fullmatch", MatchSteps: "compile", MatchReaders: "pattern",
			True: "True", False: "False",
			Strings: map[string]codec.Set{
				"ascii_letters": byteset.Letters, "ascii_lowercase": lowerCase, "ascii_uppercase": upperCase,
				"digits": byteset.Digits, "hexdigits": byteset.HexDigits, "punctuation": byteset.Punctuation,
				"whitespace": codec.SetOf(asciiSpaces), "printable": byteset.Visible.Union(codec.SetOf(asciiSpaces)),
			},
			StringsModule: "string", ImportsStrings: importsString,
			RangeFunction: "range",
		},
		Regexps: Dialect{
			Numbers: `\uHHHH \0 \0oo \ooo`, StrictHyphens: true, HasPossessive: true, Anchors: `\A \Z \z`,
			HasVTab: true, Shorthands: AllOfUnicode, LooseEnds: "$",
			Flags: Flags{
				Folds: "i I IGNORECASE", Verbose: "x X VERBOSE", ASCII: "a A ASCII",
				Multiline: "m M MULTILINE", Harmless: "s S DOTALL u U UNICODE",
			},
		},
	}
}

// isPythonDigit also holds for a superscript.
func isPythonDigit(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune("¹²³", r) }

// pythonQuotes has each kind of quote after each prefix.
func pythonQuotes() (quotes []Quote) {
	for _, prefix := range strings.Split(" r R u U b B f F rb br Rb rB RB bR Br BR rf fr Rf rF RF fR Fr FR", " ") {
		has := func(letter string) bool { return strings.Contains(strings.ToLower(prefix), letter) }
		q := Quote{isBytes: has("b"), holdsNumbers: has("b")}
		q.escapes = &escapes{
			letters: "abfnrtv", itself: `\'"`, octal: true,
			x: exactly(2), joinsLines: true, otherwise: keepsBackslash,
		}
		switch {
		case has("r"):
			q.escapes = noEscapes
		case !has("b"):
			q.escapes.u, q.escapes.bigU, q.escapes.refused = exactly(4), exactly(8), "N"
		}
		if has("f") {
			q.embeds = marks{"{", "}"}
		}
		for _, mark := range []string{`"`, `'`, `"""`, `'''`} {
			q.open, q.close, q.multiline = prefix+mark, mark, len(mark) > 1
			quotes = append(quotes, q)
		}
	}
	return quotes
}

// pythonName finds the x of "x: T", and of "if y: x".
func pythonName(f *File, head Span) int {
	if f.Is(head.From+1, ":") && !f.IsKeyword(head.From) {
		head.To = head.From + 1
	}
	return lastWord(f, head)
}

// importsString recognises "import string" and "from string import digits".
func importsString(f *File, i int) bool {
	start := f.LineStart(i)
	isModule := f.Is(start, "import") && f.Is(i, "string")
	isName := f.Starts(start, "from", "string", "import") && i > start+2
	return (isModule || isName) && !f.Is(i-1, "as", ".")
}
