package token

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/percent/percent/internal/byteset"
)

// A Language is all that the reader knows of a language. In each part, the zero value
// of a trait says that the language has no such thing.
type Language struct {
	Names      Words // of the languages that are read alike, such as C and C++
	Extensions Words

	lexicon
	Expressions
	Statements
	Bindings
	Scoping
	Numbers
	Library
	Regexps Dialect

	// prepare builds these tables from the traits, so that they are quick to ask.
	precedence                           map[string]int
	isKeyword, isTest                    map[string]bool
	quotesBy                             [256][]int    // the quotes that start with a byte, the longest first
	operatorsBy                          [256][]string // the operators that start with a byte, the longest first
	isWordByte, startsComment, startsOwn [256]bool
}

// Languages returns every language that the reader knows.
var Languages = sync.OnceValue(func() []*Language {
	all := []*Language{
		c(), csharp(), golang(), java(), javascript(), kotlin(), php(), python(), ruby(), rust(), swift(), zig(),
	}
	for _, l := range all {
		l.prepare()
	}
	return all
})

// LanguageOf returns the language of a file's extension, or nil.
func LanguageOf(path string) *Language {
	extension := strings.ToLower(filepath.Ext(path))
	for _, l := range Languages() {
		if l.Extensions.Has(extension) {
			return l
		}
	}
	return nil
}

// Directive returns text as a one-line comment that is addressed to a tool.
func (l *Language) Directive(text string) string {
	return fmt.Sprintf(cmp.Or(l.directive, "// %s"), text)
}

// DocsSwitches returns the comment lines between which a generator of documentation sees nothing. They are
// empty if the language needs none.
func (l *Language) DocsSwitches() (off, on string) { return l.docsOff, l.docsOn }

// PinEndsComment reports whether a pin goes below the other comments on its line of code, and not above them.
func (l *Language) PinEndsComment() bool { return l.directiveComesLast }

// Precedence is higher for a binary operator that binds tighter, and 0 for any other spelling.
func (l *Language) Precedence(spelling string) int { return l.precedence[spelling] }

// MayBeTest reports whether a word is the name of a [Test], without its qualifier.
func (l *Language) MayBeTest(word string) bool { return l.isTest[word] }

func (l *Language) prepare() {
	l.True, l.False = cmp.Or(l.True, "true"), cmp.Or(l.False, "false")
	l.precedence = map[string]int{}
	for i, level := range l.Binary {
		for _, operator := range level.List() {
			l.precedence[operator] = i + 1
		}
	}
	l.isKeyword = map[string]bool{}
	for _, keyword := range slices.Concat(l.Keywords.List(), l.Binders.List(), l.FunctionWords.List()) {
		l.isKeyword[keyword] = true
	}
	l.isTest = map[string]bool{}
	for name, function := range l.Functions {
		if _, ok := function.(Test); ok {
			l.isTest[name[strings.LastIndexAny(name, ".:")+1:]] = true
		}
	}

	slices.SortStableFunc(l.quotes, func(a, b Quote) int { return len(b.open) - len(a.open) })
	for i, q := range l.quotes {
		l.quotes[i].close = cmp.Or(q.close, q.open[len(q.open)-1:])
		l.quotesBy[q.open[0]] = append(l.quotesBy[q.open[0]], i)
	}
	operators := append(commonOperators.List(), l.operators.List()...)
	slices.SortStableFunc(operators, func(a, b string) int { return len(b) - len(a) })
	for _, operator := range operators {
		l.operatorsBy[operator[0]] = append(l.operatorsBy[operator[0]], operator)
	}
	for _, start := range append(strings.Fields(l.blockComment[0]), l.lineComments...) {
		l.startsComment[start[0]] = true
	}
	for b := range 256 {
		c := byte(b)
		l.isWordByte[b] = startsName(c) || byteset.IsDigit(c) || isAmong(c, l.wordBytes)
		l.startsOwn[b] = isAmong(c, l.ownStarts)
	}
}

// Expressions are the traits of a language's operators and operands.
type Expressions struct {
	Binary               []Words // the operators of each precedence, the loosest first
	LooserThanAssignment Words   // the operators for which "x = a or b" is "(x = a) or b"
	// Aliases give C's spelling of an operator. A range is "..=", or ".." if it leaves its end out.
	Aliases          Aliases
	MemberSigns      Words  // between a value and its member
	CastWords        Words  // between a value and a type
	Spread           string // before a collection within a list
	MacroSign        Words  // between a macro's name and its arguments
	MacroWord        Words  // starts a macro's definition, with that sign after it
	PatternOperators Words  // join the patterns that a value is matched with
	Join             string // the operator that joins two strings
	// SetOperators are the operators that work on two collections.
	SetOperators   Words
	StringSuffixes Words // that leave a string's characters as they are

	HasTernary        bool
	HasTuples         bool // a list may stand in parentheses
	HasBareLists      bool // values with commas between them need no brackets: x = 1, 2
	HasPrefixCasts    bool // (T) x
	HasTypeArguments  bool // f<T>(x) is a call
	HasDesignators    bool // a list may say which entry an item is: {[k] = v}
	KeysMakeMaps      bool // a list in braces, or with a key, is a map and no array
	HasClosureBars    bool // a closure's parameters stand between bars
	HasMacros         bool // a macro's text is pasted in where it is used
	HasPointers       bool // code may write through a pointer or a reference
	HasBorrows        bool // &x and *x only read x
	ChainsComparisons bool // a < b < c is a < b and b < c
	JoinsLiterals     bool // two strings in a row are one
	KeysAreNames      bool // a name before a colon is a key as it stands
	CharsAreStrings   bool // a character is a string of length one
	AddsRanges        bool // a range is a collection, to which + adds a collection or an item
	JoinsCRLF         bool // CR and LF in a row are one character
	ComparesStrings   bool // a string can stand for its one character, though characters have a type

	// EndOfType returns the token after a type that starts an operand at token i, as in []byte("…"), or 0.
	EndOfType func(f *File, i int) int
	// ImpliedType returns the name of the type that the "new" at token i leaves out, or 0.
	ImpliedType func(f *File, i int) int
	// IsCapture reports whether the bar at token i starts the parameters of a block, and is not an operator.
	IsCapture func(f *File, i int) bool
}

// Aliases give the usual spelling for another.
type Aliases map[string]string

// A LineEnd is what a line break does to a statement.
type LineEnd int

// The things that a line break can do.
const (
	NeverEnds         LineEnd = iota // only a semicolon ends a statement
	EndsIfComplete                   // it ends, unless the next line starts with an operator or a bracket
	EndsBeforeBracket                // it ends, unless the next line starts with an operator
	AlwaysEnds                       // it ends, unless its line ends with an operator
)

// Statements are the traits of a language's control flow.
type Statements struct {
	Keywords     Words // after which an operand is read
	ReadingWords Words // the keywords that only look at the collection after them
	LoopWords    Words // start a loop over a collection
	LineEnd      LineEnd
	Indents      bool // indentation, not braces, shows the blocks

	// HasTailValues says that a function gives the value of its last expression, with no "return".
	HasTailValues bool
	HasDocstrings bool // a string at the start of a function's body is a comment

	BlockEnd   string // the word that ends a block
	ElseIfWord Words  // stands for "else if"
	ThenWord   Words  // may stand between a test and its block
	// TrailingIf and TrailingUnless follow a statement, which then runs only if their test holds, or fails.
	TrailingIf, TrailingUnless Words

	SwitchWords    Words
	LabelWord      string // before the labels of an arm; "" if they stand alone
	LabelOr        string // between two labels, in place of a comma
	AnyLabel       Words  // the label that every value matches
	RangeLabelWord Words  // before a label that is a range
	GuardWord      Words  // between an arm's labels and a test that must hold too
	FallsThrough   bool   // an arm that ends in a colon goes on into the next
	FallWord       Words  // makes an arm go on into the next
}

// Bindings are the traits of a language's definitions. The functions take a head,
// which is the tokens before a value, and the name among them.
type Bindings struct {
	Binders       Words  // the keywords after which a name is bound or deleted
	FunctionWords Words  // the keywords that start a function
	Signs         Words  // between a name and its value, beside "="
	BodySigns     Words  // before a function's body that is an expression
	GroupWords    Words  // before parentheses that hold several definitions
	TypeWord      Words  // starts the definition of a type's name
	ExternWord    Words  // starts a declaration of what is defined elsewhere
	TemplateWord  Words  // starts a generic declaration
	ImportSource  Words  // follows a list of imported names
	NonParameters Words  // may stand first among a function's parameters, and take no argument
	LambdaWord    string // the word that starts a function of the form "lambda x: …"
	Getter        string // the word that starts a getter, on the line after a value
	// Counter is the name that counts the constants of a group, as Go's iota does.
	Counter string

	TypeFirst      bool // a declaration's type stands before its name
	HasArrows      bool // x => … is a function
	HasEnums       bool // an enum's members are integers
	HasBraceValues bool // T t[N]{…} needs no "="

	// Name picks the name out of a head or a parameter, or returns 0.
	Name func(f *File, head Span) int
	// Declares reports whether the statement makes the name, and names nothing else.
	Declares func(f *File, head Span, name int) bool
	// IsConstant reports whether the language forbids binding the name again.
	IsConstant func(f *File, head Span, name int) bool

	// The functions below may be nil.

	// Freezes reports whether the head keeps the entries of its value from being written.
	Freezes func(f *File, head Span, name int) bool
	// LiteralIsWritable reports whether the string at token i can be written. It is nil
	// if strings are immutable. If they are not, the result of joining two strings can be written.
	LiteralIsWritable func(f *File, i int) bool
	// IsFunctionName reports whether a name before parentheses, with no keyword before it, could be a function's own.
	IsFunctionName func(f *File, name int) bool
	// Binds recognises the language's own ways to bind the operand at s, between the tokens before and after.
	Binds func(f *File, s Span, before, after int) bool
	// BindsArguments reports whether the names in the parentheses after an operand are bound there.
	BindsArguments func(f *File, open int) bool
	// IsExport reports whether a name is there only to be exported.
	IsExport func(f *File, name int) bool
	// Attribute returns an attribute that can leave out the statement at token i, or 0.
	Attribute func(f *File, i int) int
	// IsTest reports whether the statement or the item at token i is marked as a test.
	IsTest func(f *File, i int) bool
}

// The shapes of definitions that several languages share.

// nameBeforeColon finds the x of "let x: T" and of "x".
func nameBeforeColon(f *File, head Span) int {
	if colon := f.Find(head, ":"); colon > 0 {
		head.To = colon
	}
	return lastWord(f, head)
}

// lastWord finds the x of "static T x".
func lastWord(f *File, head Span) int {
	if head.Len() > 0 && f.IsWord(head.To-1) {
		return head.To - 1
	}
	return 0
}

// declaredByAssignment is for the languages in which "x = 1" makes x.
func declaredByAssignment(f *File, head Span, name int) bool {
	return name == head.From && f.StartsLine(name) && !f.Is(name-1, ",")
}

func declaredAfterType(f *File, head Span, name int) bool {
	first := head.From
	mayBeType := f.Kind(first) != Opening && !f.Is(first, "*", "for") && !f.IsIn(first, f.Lang.Keywords)
	return name > first && mayBeType
}

// withWord returns a test of whether any of the given words stands before the name.
func withWord(words Words) func(f *File, head Span, name int) bool {
	wanted := words.List()
	return func(f *File, head Span, name int) bool { return f.Has(Span{head.From, name}, wanted...) }
}

func never(*File, Span, int) bool { return false }

// followsType reports whether a name stands after a function's result type.
func followsType(f *File, name int) bool {
	return f.IsWord(name-1) && !f.Is(name-1, "new") || f.Is(name-1, "*", "&", ">", "]", "::")
}

// isLambdaParameter recognises the x of x => … and of x -> ….
func isLambdaParameter(f *File, _ Span, _, after int) bool { return f.Is(after, "=>", "->") }
