package token

import (
	"slices"
	"strings"
	"unicode"

	"github.com/percent/percent/internal/byteset"
)

func swift() *Language {
	e := &escapes{letters: "0nrt", itself: `\'"`, braces: true}
	embeds := [2]string{`\(`, ")"}
	raw := Quote{isComputed: func(text string) bool { return strings.HasPrefix(text, `\#`) }}
	opaque := Quote{multiline: true, isOpaque: true}
	return &Language{
		Names: words("Swift"), Extensions: words(".swift"),
		lexicon: lexicon{
			lineComments: slashes, blockComment: cComment, nestedBlocks: true, directives: true, wordBytes: "$", operators: words("?. ..< ~="),
			quotes: slices.Concat(hashed("", `"`, raw), hashed("", "/", opaque), []Quote{
				{open: `"`, close: `"`, escapes: e, embeds: embeds},
				{open: `"""`, close: `"""`, escapes: e, embeds: embeds, multiline: true, isOpaque: true},
				{open: "#\"\"\"\n", close: `"""#`, multiline: true, isOpaque: true},
				{open: "##\"\"\"\n", close: `"""##`, multiline: true, isOpaque: true},
			}),
		},
		Expressions: Expressions{
			Binary:      []string{"||", "&&", "== != < <= > >= ~=", "??", "... ..<", "+ - | ^", "* / % &", "<< >>"},
			Aliases:     map[string]string{"...": "..=", "..<": ".."},
			MemberSigns: words(". ?."), CastWords: words("as"), Join: "+", SetOperators: words("+"),
			HasTernary: true, CharsAreStrings: true, JoinsCRLF: true,
		},
		Statements: Statements{
			Keywords: words("return if else guard while do switch case default throw await in where"), LineEnd: EndsBeforeBracket,
			SwitchWords: words("switch"), LabelWord: "case", HasTailValues: true,
			ReadingWords: words("in"), LoopWords: words("for"),
		},
		Bindings: Bindings{
			Binders: words("for let var catch"), FunctionWords: words("func"),
			Name: nameBeforeColon, Declares: withWord("let var"), IsConstant: withWord("let"), Freezes: withWord("let"),
			LiteralIsWritable: func(*File, int) bool { return true },
		},
		Scoping: Scoping{
			ClassWords: words("class struct enum extension actor"), SelfWords: words("self Self"), ArgumentSign: ":",
			Hoists: ConstantsAnywhere, Overloads: true,
		},
		Numbers: Numbers{
			Types:     map[string]IntType{"Int": atLeast32, "Bool": Bool},
			Modifiers: words("let var static public private fileprivate internal Array _"),
			Variable:  Uint8, InfersTypes: true, ListsTypes: true,
		},
		Library: Library{
			Functions: map[string]Function{
				".isLetter": unicodeTest(unicode.L), ".isASCII": asciiTest(byteset.ASCII), "UInt8": Code{Label: "ascii"},
				".contains": Search{}, "Set": writableCollection, "CharacterSet": writableCollection, ".utf8": Wrapper{}, ".union": SetOperator("|"),
				"NSRegularExpression": Pattern{FlagsAt: 1}, "Regex": Pattern{FlagsAt: 1},
			},
			Properties: words(".isLetter .isASCII .utf8"),
			Readers:    words(".count .contains .union .sorted"), Iterators: words(".forEach"),
			WholeMatchers: words("wholeMatch"),
			True:          "true", False: "false",
		},
		Regexps: Dialect{
			Numbers: words(`\x{H} \uHHHH \0oo`), HasPossessive: true,
			Anchors: words(`\A \Z \z`), LooseEnds: words(`$ \Z`), MoreLineEnds: "\v\f\r",
			Nests: true, HasCategories: true, NeedsBraces: true, Shorthands: AllOfUnicode,
			Flags: map[Flag]string{
				Folds: "i caseInsensitive", VerboseInAll: "x allowCommentsAndWhitespace", Multiline: "m anchorsMatchLines", Harmless: "s",
			},
		},
	}
}
