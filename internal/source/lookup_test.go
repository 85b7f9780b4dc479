package source_test

import (
	"slices"
	"testing"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/source"
)

// In each case the set is called t. It is refused if the name that it uses may mean something else.
func TestWhatANameMeans(t *testing.T) {
	const refused = ""
	for _, tc := range []struct{ why, file, code, members string }{
		{
			"Go sees a package's constant above its declaration", "a.go",
			"package a\nconst t = marks + \"~\"\nconst marks = \"-._\"", "-._~",
		},
		{
			"Go does not see a local constant above its declaration, so this one is in another file", "a.go",
			"package a\nfunc f() {\nconst t = marks + \"~\"\nconst marks = \"-._\"\n}", refused,
		},
		{
			"Rust sees a local constant above its declaration", "a.rs",
			"fn f() {\nfn t(c: u8) -> bool { c == MARK || c == b'~' }\nconst MARK: u8 = b'-';\n}", "-~",
		},
		{
			"C sees no constant above its declaration", "a.c",
			"int t(char c) { return c == MARK || c == '~'; }\nstatic const char MARK = '-';", refused,
		},
		{
			"an import is seen in a function", "a.py",
			"import string\ndef f(text):\n    t = string.digits + '-'", "0123456789-",
		},
		{
			"a parameter shadows an import", "a.py",
			"import string\ndef f(string):\n    t = string.digits + '-'", refused,
		},
		{
			"a loop's variable shadows an import", "a.py",
			"import string\ndef f(all):\n    for string in all:\n        t = string.digits + '-'", refused,
		},
		{
			"a loop at the top binds an import's name again", "a.py",
			"import string\nfor string in all: pass\nt = string.digits + '-'", refused,
		},
		{
			"a name that is not imported is unknown", "a.py",
			"t = string.digits + '-'", refused,
		},
		{
			"a type's own constant is found", "a.rs",
			"impl A { const MARK: u8 = b'-'; }\nfn t(c: u8) -> bool { c == A::MARK || c == b'~' }", "-~",
		},
		{
			"a trait's constant differs for each type", "a.rs",
			"impl Marks for A { const MARK: u8 = b'-'; }\nfn t(c: u8) -> bool { c == Marks::MARK || c == b'~' }", refused,
		},
		{
			"two types that implement one trait have their own constants", "a.rs",
			"impl Marks for A { const MARK: u8 = b'-'; }\n" +
				"impl Marks for B { const MARK: u8 = b'.';\nfn t(c: u8) -> bool { c == Self::MARK || c == b'~' } }", ".~",
		},
	} {
		s, err := find(tc.file, tc.code)
		switch {
		case tc.members == refused && !source.IsRefusal(err):
			t.Errorf("%s: got %v and the error %v, want a refusal", tc.why, s, err)
		case tc.members != refused && err != nil:
			t.Errorf("%s: %v", tc.why, err)
		case tc.members != refused && s.Members != codec.SetOf(tc.members):
			t.Errorf("%s: got %q, want %q", tc.why, s.Members, tc.members)
		}
	}
}

// A verdict stops at U+00FF if the members include characters past it, which no byte can show.
func TestInvertingASetMovesItsLimit(t *testing.T) {
	for class, want := range map[string]struct{ asWritten, inverted bool }{
		`[a-z\x80-\xff]`:  {asWritten: false, inverted: true},
		`[^a-z\x80-\xff]`: {asWritten: true, inverted: false},
		`[a-z]`:           {},
		`[^a-z]`:          {},
	} {
		s, err := find("a.js", "const t = /^"+class+"+$/")
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.Contains(s.Limits(), source.UpToLatin1); got != want.asWritten {
			t.Errorf("%s has the limits %q", class, s.Limits())
		}
		s.Invert()
		if got := slices.Contains(s.Limits(), source.UpToLatin1); got != want.inverted {
			t.Errorf("%s, inverted, has the limits %q", class, s.Limits())
		}
	}
}
