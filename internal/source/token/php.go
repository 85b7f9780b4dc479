package token

import (
	"regexp"
	"strings"

	"github.com/percent/percent/internal/byteset"
)

func php() *Language {
	e := &escapes{
		letters: "efnrtv", itself: `\"$`, octal: true, x: digitCount{1, 2}, braces: true, otherwise: keepsBackslash,
	}
	return &Language{
		Names: "PHP", Extensions: ".php",
		lexicon: lexicon{
			blockComment: cComment, wordBytes: "$", operators: ".= <> <=> ?:",
			ownStarts: `/#?<\`, takeOwn: takePHP, skipPreamble: func(l *lexer) { l.at = max(0, endOfPage(l.Text)) },
			quotes: []Quote{
				{
					open: `"`, escapes: e, isBytes: true, multiline: true,
					embeds: marks{"{$", "}"}, isComputed: startsVariable,
				},
				{open: `'`, escapes: barelyEscaped, multiline: true},
				{open: "`", escapes: e, multiline: true, isOpaque: true},
			},
		},
		Expressions: Expressions{
			Binary: []Words{
				"or", "xor", "and", "??", "||", "&&", "|", "^",
				"&", "== != === !== <>", "< > <= >=", ".", "<< >>", "+ -", "* / %", "**",
			},
			LooserThanAssignment: "or xor and",
			Aliases:              Aliases{"or": "||", "and": "&&", "<>": "!=", "===": "==", "!==": "!="},
			MemberSigns:          "-> ::", Spread: "...", Join: ".", HasTernary: true, CharsAreStrings: true,
			HasPrefixCasts: true, KeysMakeMaps: true,
		},
		Statements: Statements{
			Keywords:    "return if else elseif while do switch case default throw yield",
			SwitchWords: "switch match", LabelWord: "case", FallsThrough: true,
			LoopWords:  "for foreach",
			ElseIfWord: "elseif",
		},
		Bindings: Bindings{
			Binders: "for foreach const catch use", FunctionWords: "function", TypeFirst: true,
			Name: lastWord, IsConstant: withWord("const readonly"), Freezes: withWord("const readonly"),
			Declares: func(f *File, head Span, name int) bool {
				isProperty := f.Is(head.From, "static", "private", "protected", "public")
				return name == head.From || f.Has(head, "const", "readonly") || isProperty
			},
			BindsArguments: func(f *File, open int) bool { return f.Is(open-1, "list") },
		},
		Scoping: Scoping{
			ClassWords: "class interface trait enum", NamespaceWords: "namespace",
			SelfWords: "self static $this", OuterWords: "global use", VariableSigil: "$", ArgumentSign: ":",
			Hoists: ConstantsAnywhere, Members: NeverBare, AssignsLocally: true, LeavesBlock: always,
		},
		Numbers: Numbers{
			Types:     Types{"int": atLeast32, "bool": Bool},
			Modifiers: "const static final readonly public private protected",
			IntBits:   32, LeadingZero: MakesOctal, ZeroIsFalse: true, ErasesTypes: true, LiteralTypes: intOrLong,
		},
		Library: Library{
			Functions: Functions{
				"ctype_alnum": localeTest(byteset.Alphanumeric), "ctype_alpha": localeTest(byteset.Letters),
				"ctype_digit": localeTest(byteset.Digits),
				"ord":         Code{}, "chr": Chr{IsByte: true}, "str_split": writableCollection,
				"array": List{}, "str_contains": contains,
				"preg_match": Pattern{}, "preg_match_all": Pattern{}, "preg_split": Pattern{},
				"preg_replace": Pattern{}, "preg_replace_callback": Pattern{},
			},
			Arrays:  Arrays{"array": {TakesEntries: true, IsWritable: true}},
			Readers: "count sizeof in_array", ListTakers: "strspn strcspn strpbrk strtok",
		},
		Regexps: Dialect{
			Numbers: `\x{H} \0 \0oo \ooo`, StrictHyphens: true, HasPossessive: true, Anchors: `\A \Z \z`,
			HasPOSIX: true, HasCategories: true, HasDelimiters: true, Spaces: asciiSpaces,
			Shorthands: OnlyASCII, NamedClasses: OnlyASCII, LooseEnds: `$ \Z`,
			Flags: Flags{
				Folds: "i", Verbose: "x", Unicode: "u", Multiline: "m", StrictDollar: "D", Harmless: "n s A S U",
			},
		},
	}
}

var (
	phpStart   = regexp.MustCompile(`(?i)<\?(?:php\b|=|\s)`)
	phpHeredoc = regexp.MustCompile(`^<<<[ \t]*["']?([\pL_][\pL\d_]*)["']?\n`)
)

// endOfPage returns the offset after the tag that starts the code, or -1.
func endOfPage(text string) int {
	if tag := phpStart.FindStringIndex(text); tag != nil {
		return tag[1]
	}
	return -1
}

// takePHP reads a line comment, the page between two pieces of code, a heredoc, or the backslash before a
// name of the outermost namespace.
func takePHP(l *lexer) bool {
	rest := l.rest()
	switch {
	case l.sees("//"), l.sees("#") && !l.sees("#["):
		n := 0
		for n < len(rest) && rest[n] != '\n' && !strings.HasPrefix(rest[n:], "?>") {
			n++
		}
		l.skipComment(n)
	case l.sees(`\`) && !l.Lang.isWordByte[l.ahead(-1)]: // \preg_match is preg_match
		l.at++
	case l.sees("?>") && endOfPage(rest) < 0:
		l.emit(Opaque, len(rest))
	case l.sees("?>"):
		l.emit(Opaque, endOfPage(rest))
	case l.sees("<<<") && phpHeredoc.MatchString(rest):
		takePHPHeredoc(l, phpHeredoc.FindStringSubmatch(rest)[1])
	default:
		return false
	}
	return true
}

// takePHPHeredoc reads a heredoc up to the line that starts with its name, where the code continues.
func takePHPHeredoc(l *lexer, name string) {
	for rest := l.rest(); lineLength(rest) < len(rest); {
		rest = strings.TrimLeft(rest[lineLength(rest)+1:], " \t")
		if rest[:l.wordLength(rest)] == name {
			l.emit(Opaque, len(l.rest())-len(rest)+len(name))
			return
		}
	}
	l.IsCut = true
	l.emit(Opaque, len(l.rest()))
}
