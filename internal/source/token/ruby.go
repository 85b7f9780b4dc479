package token

import (
	"regexp"
	"strings"

	"github.com/percent/percent/internal/byteset"
)

var rubyEmbeds = marks{"#{", "}"}

func ruby() *Language {
	e := &escapes{
		letters: "abefnrtv", refused: "cCMs", octal: true, x: digitCount{1, 2},
		u: exactly(4), braces: true, joinsLines: true, otherwise: dropsBackslash,
	}
	return &Language{
		Names: "Ruby", Extensions: ".rb",
		lexicon: lexicon{
			lineComments: []string{"#"}, directive: "# %s", wordBytes: "@", operators: "=~ !~ <=> &.",
			docsOff: "#--", docsOn: "#++", // as RDoc has them
			ownStarts: "=_$:?!/%<`", takeOwn: takeRuby,
			regexpQuote: Quote{escapes: noEscapes, embeds: rubyEmbeds, isComputed: rubyVariable.MatchString},
			quotes: []Quote{
				{
					open: `"`, escapes: e, isBytes: true, multiline: true,
					embeds: rubyEmbeds, isComputed: rubyVariable.MatchString,
				},
				{open: `'`, escapes: barelyEscaped, multiline: true},
				{open: "`", escapes: e, multiline: true, embeds: rubyEmbeds, isOpaque: true},
			},
		},
		Expressions: Expressions{
			Binary: []Words{
				"and or", ".. ...", "||", "&&", "== != === =~ !~ <=>", "< <= > >=",
				"| ^", "&", "<< >>", "+ -", "* / %", "**",
			},
			LooserThanAssignment: "or and",
			Aliases:              Aliases{"or": "||", "and": "&&", "not": "!", "..": "..=", "...": ".."},
			MemberSigns:          ". :: &.", Spread: "*", Join: "+", SetOperators: "+ | - &",
			HasTernary: true, HasClosureBars: true, JoinsLiterals: true, CharsAreStrings: true,
			KeysMakeMaps: true, HasBareLists: true,
		},
		Statements: Statements{
			Keywords: "return if elsif else unless while until do case when then in yield raise",
			LineEnd:  AlwaysEnds, Indents: true,
			SwitchWords: "case", LabelWord: "when", BlockEnd: "end", HasTailValues: true,
			ReadingWords: "in", LoopWords: "for",
			ElseIfWord: "elsif", ThenWord: "then", TrailingIf: "if", TrailingUnless: "unless",
		},
		Bindings: Bindings{
			Binders: "for", FunctionWords: "def",
			Name: lastWord, Declares: declaredByAssignment, IsConstant: never,
			LiteralIsWritable: isWritableRubyString,
		},
		Scoping: Scoping{
			ClassWords: "class module", SelfWords: "self", SharedSigils: "@$", ArgumentSign: ":",
			AssignsLocally: true, LeavesBlock: always,
		},
		Numbers: Numbers{LeadingZero: MakesOctal, ErasesTypes: true},
		Library: Library{
			Functions: Functions{
				".include?": contains, ".cover?": contains, ".ord": Code{},
				".chars": writableCollection, ".freeze": Wrapper{},
				"Regexp.new": patternAndFlags, "Regexp.compile": patternAndFlags,
			},
			Properties: ".ord .chars .freeze",
			Readers:    ".length .size .count .include? .sort", Iterators: ".each .each_char .each_byte .bytes",
		},
		Regexps: Dialect{
			Numbers: `\uHHHH \u{H} \0 \0oo \ooo`, NeedsBytes: true, StrictHyphens: true, HasPossessive: true,
			Anchors: `\A \Z \z`,
			Nests:   true, HasPOSIX: true, HasCategories: true, NeedsBraces: true, HasVTab: true, Spaces: asciiSpaces,
			Shorthands: OnlyASCII, NamedClasses: AllOfUnicode, LooseEnds: `\Z`, HasLineAnchors: true,
			Flags: Flags{
				Folds: "i IGNORECASE", Verbose: "x EXTENDED", Bytes: "n NOENCODING", Harmless: "m o MULTILINE",
			},
		},
	}
}

// isWritableRubyString reports whether a string can be changed. The magic comment freezes only a literal
// with no code in it.
func isWritableRubyString(f *File, i int) bool {
	const longestHeader = 4096
	header := f.Text[:min(f.Offset(1), longestHeader)]
	return !strings.Contains(header, "frozen_string_literal: true") || strings.Contains(f.Spelling(i), rubyEmbeds[0])
}

// rubyGlobals are the marks that name a variable after a '$'.
const rubyGlobals = "~*$?!@/\\;,.=:<>\"&`'+"

var (
	// rubyVariable matches a variable that a string embeds without braces.
	rubyVariable = regexp.MustCompile(`^#(?:@@?[\pL_]|\$(?:[\pL\w` + regexp.QuoteMeta(rubyGlobals) + `]|-\w))`)
	rubyHeredoc  = regexp.MustCompile("^<<([~-]?)(?:(\\w+)|\"([^\"\n]*)\"|'([^'\n]*)'|`([^`\n]*)`)")
)

// takeRuby reads the literals and names that no quote describes.
func takeRuby(l *lexer) bool {
	last, isAtMargin := l.last(), l.at == 0 || l.ahead(-1) == '\n'
	touchesWord := l.IsWord(last) && l.EndOffset(last) == l.at
	switch c := l.ahead(0); {
	case isAtMargin && l.sees("=begin"):
		l.skipComment(l.blockLength("=begin", "\n=end"))
		l.at += lineLength(l.rest())
	case isAtMargin && l.sees("__END__\n"):
		l.at = len(l.Text)
	case c == '$' && isAmong(l.ahead(1), rubyGlobals):
		l.emit(Word, len("$'"))
	case c == '$':
		l.emit(Word, 1+l.wordLength(l.rest()[1:]))
	case c == ':' && isAmong(l.ahead(1), "/%`<") && !l.Lang.isWordByte[l.ahead(-1)]:
		l.emit(Opaque, len(":/")) // a symbol
	case (c == '?' || c == '!') && touchesWord && l.ahead(1) != '=': // the end of a name
		l.at++
		l.tokens[last].end++
	case !isAmong(c, "?/%<`"):
		return false
	case l.Is(last, "def", ".", "&."): // the name of a method
		l.emit(Operator, l.operatorLength())
	case c == '<':
		return takeRubyHeredoc(l)
	case c == '`' || !wantsRubyOperand(l):
		return false
	case c == '?':
		return takeRubyCharacter(l)
	case c == '/':
		l.emitQuoted(Regexp, &Quote{open: "/", close: "/", escapes: noEscapes, embeds: rubyEmbeds, multiline: true})
		l.takeFlags()
	default:
		return takeRubyPercentLiteral(l)
	}
	return true
}

// wantsRubyOperand tells a literal from an operator.
func wantsRubyOperand(l *lexer) bool {
	last := l.last()
	switch kind := l.Kind(last); {
	case l.startsLine || kind == Operator || kind == Opening:
		return true
	case kind == Closing: // a body may follow its parameters on their line
		return l.NamesFunction(l.Partner(last) - 1)
	case kind != Word || isAmong(l.Spelling(last)[0], "@$"):
		return false
	case !l.EndsOperand(last) && !l.Is(last-1, ".", ":"):
		return true
	}
	// An argument has a blank before it and none after it: split /,/
	return l.ahead(-1) <= ' ' && l.ahead(1) > ' ' && l.ahead(1) != '='
}

// takeRubyCharacter reads ?a, ?' or ?\n.
func takeRubyCharacter(l *lexer) bool {
	length := len("?a")
	if l.ahead(1) == '\\' {
		length++
	}
	isTernary := l.ahead(1) <= ' ' || l.Lang.isWordByte[l.ahead(length)] && l.ahead(1) != '\\'
	if !isTernary {
		l.emit(Opaque, length)
	}
	return !isTernary
}

// takeRubyPercentLiteral reads %r{…}, %w[…], %(…) and the like.
func takeRubyPercentLiteral(l *lexer) bool {
	length := len("%(")
	if isAmong(l.ahead(1), "qQwWiIrsx") {
		length++
	}
	opener := l.ahead(length - 1)
	if !byteset.Punctuation.Contains(opener) {
		return false
	}
	q := &Quote{open: l.rest()[:length], close: string(Closer(opener)), escapes: noEscapes, multiline: true}
	if Closer(opener) != opener {
		q.nests = opener
	}
	if !isAmong(l.ahead(1), "qwis") {
		q.embeds = rubyEmbeds
	}
	if l.sees("%r") {
		l.emitQuoted(Regexp, q)
		l.takeFlags()
	} else {
		l.emitQuoted(Opaque, q)
	}
	return true
}

// takeRubyHeredoc reads the start of a heredoc. "<<" is a shift unless a later line is the heredoc's name.
func takeRubyHeredoc(l *lexer) bool {
	const longestStart = 256
	match := rubyHeredoc.FindStringSubmatch(l.rest()[:min(len(l.rest()), longestStart)])
	if match == nil || !wantsRubyOperand(l) || l.Is(l.last(), "class") {
		return false
	}
	h := heredoc{name: strings.Join(match[2:], ""), isIndented: match[1] != ""}
	isClosed := l.isClosedLater(h.name, func(text string, closers map[string]int) {
		offset := 0
		for _, line := range strings.Split(text, "\n") {
			closers[strings.TrimLeft(line, " \t")] = offset
			offset += len(line) + 1
		}
	})
	if isClosed {
		l.heredocs = append(l.heredocs, h)
		l.emit(Opaque, len(match[0]))
	}
	return isClosed
}
