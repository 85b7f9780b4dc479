package lang

import (
	_ "embed"
	"fmt"
	"hash/crc32"
	"text/template"
)

//go:embed c.tmpl
var cSource string

func init() {
	register(&Language{Name: "c", Extensions: []string{".h", ".c", ".hpp", ".cc", ".cpp"}, TableName: Name.Snake, Write: dialect{
		title:    "C",
		source:   cSource,
		funcs:    template.FuncMap{"test": likeC.test, "guard": cGuard, "grid": cGrid},
		comments: newCommenter("//"),
		taken: `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class
			co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default
			delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int linux long
			main mutable namespace new noexcept not not_eq nullptr offsetof operator or or_eq private protected public register
			reinterpret_cast requires restrict return short signed size_t sizeof static static_assert static_cast std struct switch
			template this thread_local throw true try typedef typeid typename typeof uint8_t uint16_t uint32_t uint64_t union unix
			unsigned using virtual void volatile wchar_t while xor xor_eq SIZE_MAX`,
	}.write})
}

// cGuard names an entry's include guard after its meaning. So two headers that
// differ on an entry fail to compile together, where one would hide the other.
func cGuard(e entry) string {
	meaning := fmt.Sprintf("%x %v %t %t", e.Members, e.modes, e.Encode, e.Decode)
	return fmt.Sprintf("PERCENT_%s_%08X", e.Upper(), crc32.ChecksumIEEE([]byte(meaning)))
}

// cGrid has 1 for each member, which is quicker to look up than a bit.
func cGrid(e entry) []string {
	e.Layout = e.bools()
	if e.IsASCII() {
		e.Layout.Size = 128
	}
	return e.Rows("//", "0", "1", "")
}
