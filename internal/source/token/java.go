package token

import (
	"strings"
	"unicode"
)

// Kotlin has Java's regular expressions, and its tests of a character.
var (
	javaRegexps = Dialect{
		Numbers: `\x{H} \uHHHH \0oo`, HasPossessive: true,
		Anchors: `\A \Z \z`, LooseEnds: `$ \Z`, MoreLineEnds: "\r",
		Nests: true, HasProperties: true, HasCategories: true,
		Spaces: asciiSpaces, Shorthands: OnlyASCII, NamedClasses: OnlyASCII,
		Flags: Flags{
			Folds: "i CASE_INSENSITIVE IGNORE_CASE", VerboseInAll: "x COMMENTS", Unicode: "U UNICODE_CHARACTER_CLASS",
			Multiline: "m MULTILINE", OnlyLineFeeds: "d UNIX_LINES",
			Harmless: "s u DOTALL DOT_MATCHES_ALL UNICODE_CASE",
		},
	}
	javaTests = Functions{
		"isLetterOrDigit": unicodeTest(unicode.L, unicode.Nd), "isLetter": isLetter,
		"isDigit": isDigit, "isISOControl": unicodeTest(unicode.Cc),
	}
)

func java() *Language {
	e := &escapes{letters: "bfnrt", itself: `\'"`, octal: true, u: exactly(4), isUEarly: true}
	const charsets = `UTF_8 US_ASCII ISO_8859_1
		StandardCharsets.UTF_8 StandardCharsets.US_ASCII StandardCharsets.ISO_8859_1`
	return &Language{
		Names: "Java", Extensions: ".java",
		lexicon: lexicon{
			lineComments: slashes, blockComment: cComment, wordBytes: "$",
			quotes: []Quote{
				{open: `"`, escapes: e}, {open: `'`, escapes: e, Char: &Uint16},
				{open: `"""`, close: `"""`, escapes: e, multiline: true, isOpaque: true},
			},
		},
		Expressions: Expressions{
			Binary: cOperators("", "", "instanceof"), MemberSigns: ". ::", Join: "+", HasTernary: true,
			HasPrefixCasts: true, HasTypeArguments: true,
		},
		Statements: Statements{
			Keywords:    "return if else while do switch case default throw yield assert synchronized",
			SwitchWords: "switch", LabelWord: "case", FallsThrough: true,
			LoopWords: "for",
		},
		Bindings: Bindings{
			Binders: "for void var catch", TypeFirst: true,
			Name: javaName, Declares: declaredAfterType, IsConstant: withWord("final"),
			IsFunctionName: followsType, Binds: isLambdaParameter,
		},
		Scoping: Scoping{
			ClassWords: "class interface enum record", SelfWords: "this", Overloads: true,
		},
		Numbers: Numbers{
			Types: Types{
				"byte": Int8, "char": Uint16, "short": Int16, "int": Int32,
				"long": Int64, "boolean": Bool, "Boolean": Bool,
			},
			Modifiers: "static final public private protected volatile var new List",
			IntBits:   32, Variable: Int32, LeadingZero: MakesOctal,
			BytesMayBeSigned: true, BoxesNumbers: true, SpellsBits: true,
			LiteralTypes: func(suffix string, _ bool) []IntType {
				if strings.Contains(suffix, "l") {
					return []IntType{Int64}
				}
				return []IntType{Int32}
			},
		},
		Library: Library{
			Functions: under([]string{"Character."}, javaTests, Functions{
				"Character.isAlphabetic": unicodeTest(unicode.L, unicode.Nl),
				".contains":              contains, ".indexOf": indexOf,
				".toCharArray": writableCollection, ".getBytes": Wrapper{IsWritable: true, Options: charsets},
				"CharMatcher.anyOf": frozenCollection,
				"Set.of":            List{}, "List.of": List{}, "Arrays.asList": List{},
				"Pattern.compile": patternAndFlags, "Pattern.matches": Pattern{MatchesAll: true},
			}),
			Readers: ".length .size .contains .indexOf", Iterators: ".chars .forEach", CharAt: "charAt codePointAt",
			WholeMatchers: "matches asMatchPredicate", MatchSteps: "compile matcher", MatchReaders: "pattern group",
			WholeAnnotations: "Pattern",
		},
		Regexps: javaRegexps,
	}
}

// javaName finds the x of "T x" and of "T x[]".
func javaName(f *File, head Span) int {
	for f.Follows(head.To, "[", "]") {
		head.To -= len("[]")
	}
	return lastWord(f, head)
}
