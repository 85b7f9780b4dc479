package lang

import (
	"cmp"
	_ "embed"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"
)

//go:embed c.tmpl
var cSource string

func init() {
	register(&Language{
		Name: "c", Extensions: ".h .c .hpp .cc .cpp", LacksText: true,
		HowToHide: "write a header, in which everything is static", Write: writeC,
	})
}

// cDataLinkage maps the extensions of files that are compiled alone to the words that give a constant
// external linkage there. Any other file is a header.
var cDataLinkage = map[string]string{".c": "", ".cc": "extern ", ".cpp": "extern "}

func writeC(f File) ([]byte, error) {
	data, isUnit := cDataLinkage[strings.ToLower(filepath.Ext(f.Name))]
	function := ""
	if !isUnit {
		data, function = "static ", "static inline "
	}
	return dialect{
		title:  "C",
		source: cSource,
		funcs: template.FuncMap{
			"isHeader": func() bool { return !isUnit },
			"data":     func() string { return data },
			"function": func() string { return function },
			"guard":    cGuard, "loop": cLoop, "arguments": cArguments,
			"encoding": func() direction { return encoding }, "decoding": func() direction { return decoding },
			"modesParameter": cModesParameter, "switchesOf": cSwitchModes, "bytesOf": cByteModes,
		},
		comments: newCommenter("//", `clang-format( )on`),
		taken: `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
			char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
			constinit continue decltype default delete do double dynamic_cast else enum explicit export extern
			false float for friend goto if inline int linux long main mutable namespace new noexcept not not_eq
			nullptr offsetof operator or or_eq private protected public register reinterpret_cast requires
			restrict return short signed sizeof static static_assert static_cast std struct switch template this
			thread_local throw true try typedef typeid typename typeof typeof_unqual union unix unreachable
			unsigned using virtual void volatile while xor xor_eq NULL`,
		reserved:     cReserved,
		flag:         func(m Name) string { return "modes & PERCENT_MODE_" + m.Upper() },
		conditionals: conditionals{not: "!(%s)", choice: cLike.choice},
	}.write(f)
}

// cReserved matches what stddef.h and stdint.h declare, and the names of our own loops and modes.
var cReserved = regexp.MustCompile(`^(?:(?:u?int\w*|size|ptrdiff|wchar|max_align|nullptr)_t|` +
	`(?:U?INT\w*|SIZE|PTRDIFF|WCHAR|WINT|SIG_ATOMIC)_(?:MIN|MAX|WIDTH|C)|percent_\w+_loop\w*|PERCENT_MODE_\w+)$`)

// cGuard names an entry's include guard after its meaning. So two headers that differ on an entry fail to
// compile together, instead of one hiding the other.
func cGuard(e entry) string {
	meaning := fmt.Sprintf("%x %v %x %t %t", e.Members, e.source.Modes(), e.Layout.Words(), e.Encode, e.Decode)
	if !e.IsWhole {
		meaning += " without contains"
	}
	return fmt.Sprintf("PERCENT_%s_%08X", e.Upper(), crc32.ChecksumIEEE([]byte(meaning)))
}

// cLoop names the loop of a direction, so that headers with other modes can be included together. After
// "with" come the modes that the loop always applies, and after "given" the modes that it takes as
// arguments.
func cLoop(f *frame, d direction) Name {
	var always, given string
	for _, m := range allModes() {
		switch {
		case !m.isFor(d):
		case f.isField(m):
			given += "_" + m.word
		case m.factIn(f).Any:
			always += "_" + m.word
		}
	}
	modes := when(always != "", "_with"+always) + when(given != "", "_given"+given)
	return Name("percent_" + string(d) + "_loop" + modes)
}

// cSwitches lists the macros of the given modes that are switches for a direction.
func cSwitches(modes []mode, d direction) (macros []string) {
	for _, m := range modes {
		if !m.IsBytes && m.isFor(d) {
			macros = append(macros, "PERCENT_MODE_"+m.Upper())
		}
	}
	return macros
}

// cModesParameter returns the loop's parameter for its switches, if it needs one.
func cModesParameter(f *frame, d direction) string {
	return when(cSwitches(f.Modes, d) != nil, ", int modes")
}

func cSwitchModes(modes []mode) []mode {
	return slices.DeleteFunc(slices.Clone(modes), func(m mode) bool { return m.IsBytes })
}

func cByteModes(modes []mode) []mode {
	return slices.DeleteFunc(slices.Clone(modes), func(m mode) bool { return !m.IsBytes })
}

// cArguments returns the arguments that an entry passes to the loop of a direction, with the closing
// bracket and a semicolon.
func cArguments(e entry, d direction) []string {
	arguments := []string{"dst, cap, src, len"}
	switch {
	case d == encoding:
		arguments = append(arguments, e.Snake()+"_bitmap")
	case e.File.Fails.Any:
		arguments = append(arguments, "fault")
	}
	if cSwitches(e.Modes, d) != nil {
		arguments = append(arguments, cmp.Or(strings.Join(cSwitches(e.ModesOn(), d), " | "), "0"))
	}
	for _, m := range e.Modes {
		if m.IsBytes && m.isFor(d) {
			arguments = append(arguments, cmp.Or(when(m.IsOn, m.Snake()), "NULL"))
		}
	}
	return strings.Fields(strings.Join(arguments, ", ") + ");")
}
