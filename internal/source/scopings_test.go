package source_test

// A scoping defines the function NAME, in which LIMIT has more than one meaning, or which
// is itself defined twice. Its compiler says what it does.
type scoping struct {
	code      string
	call      string // of NAME on c, unless it is a plain function
	isUnknown bool   // so the reader may refuse it
}

const mayBeRefused = "doubtful function"

var scopings = map[string][]scoping{
	"a.c": {
		{code: "static const int LIMIT = 50;\nint f_CLASS(int LIMIT) { return LIMIT; }\nbool NAME(unsigned char c) { return c < LIMIT; }"},
		{code: "enum { LIMIT = 50 };\nvoid f_CLASS(void) { const int LIMIT = 60; }\nbool NAME(unsigned char c) { return c < LIMIT; }"},
		{code: "#define LIMIT 50\n#undef LIMIT\n#define LIMIT 60\nbool NAME(unsigned char c) { return c < LIMIT; }", isUnknown: true},
		{code: "#define NAME(c) ((c) < 50)\n#undef NAME\n#define NAME(c) ((c) < 60)", call: "NAME(c)", isUnknown: true},
		{code: "bool NAME(unsigned char c) { return c < 50; }\n#define NAME(c) ((c) < 60)", call: "NAME(c)", isUnknown: true},
	},
	"a.go": {
		{code: "const LIMIT = 50\nfunc fCLASS(LIMIT int) {}\nfunc NAME(c byte) bool { return c < LIMIT }"},
		{code: "const LIMIT = 50\nfunc fCLASS() func(byte) bool {\nconst LIMIT = 60\nNAME := func(c byte) bool { return c < LIMIT }\nreturn NAME\n}", call: "fCLASS()(byte(c))"},
		{code: "const LIMIT = 50\nfunc fCLASS(LIMIT byte) func(byte) bool {\nNAME := func(c byte) bool { return c < LIMIT }\nreturn NAME\n}", call: "fCLASS(60)(byte(c))", isUnknown: true},
		{code: "var LIMIT byte = 50\nfunc init() { LIMIT = 60 }\nfunc NAME(c byte) bool { return c < LIMIT }", isUnknown: true},
	},
	"a.rs": {
		{code: "const LIMIT: u8 = 50;\nmod CLASS {\nconst LIMIT: u8 = 60;\npub fn NAME(c: u8) -> bool { c < LIMIT }\n}", call: "CLASS::NAME(c)"},
		{code: "const LIMIT: u8 = 50;\nstruct CLASS;\nimpl CLASS {\nconst LIMIT: u8 = 60;\nfn NAME(c: u8) -> bool { c < LIMIT || c == Self::LIMIT }\n}", call: "CLASS::NAME(c)"},
	},
	"a.js": {
		{code: "const LIMIT = 50;\nclass CLASS {\nstatic LIMIT = 60;\nstatic NAME(c) { return c < LIMIT || c === this.LIMIT; }\n}", call: "CLASS.NAME(c)"},
		{code: "const LIMIT = 50;\n[1].map((LIMIT) => LIMIT);\nfunction NAME(c) { return c < LIMIT; }"},
		{code: "const LIMIT = 50;\nclass CLASS extends Object.assign(class {}, { ['LIMIT']: 60 }) {\nstatic NAME(c) { return c < this.LIMIT; }\n}", call: "CLASS.NAME(c)", isUnknown: true},
		{code: "if (false) {\nfunction NAME(c) { return c < 50; }\n} else {\nfunction NAME(c) { return c < 60; }\n}", isUnknown: true},
	},
	"a.py": {
		{code: "LIMIT = 50\nclass CLASS:\n  LIMIT = 60\n  def NAME(self, c): return c < LIMIT or c == self.LIMIT", call: "CLASS().NAME(c)"},
		{code: "LIMIT = 50\ndef f():\n  LIMIT = 60\nf()\ndef NAME(c): return c < LIMIT"},
		{code: "LIMIT = 50\ndef f():\n  global LIMIT\n  LIMIT = 60\nf()\ndef NAME(c): return c < LIMIT", isUnknown: true},
		{code: "class CLASS:\n  LIMIT = 50\n  def __init__(self):\n    self.LIMIT = 60\n  def NAME(self, c): return c < self.LIMIT", call: "CLASS().NAME(c)", isUnknown: true},
		{code: "if False:\n  def NAME(c): return c < 50\nelse:\n  def NAME(c): return c < 60", isUnknown: true},
	},
	"A.java": {
		{code: "static final int LIMIT = 50;\nstatic class CLASS {\nstatic final int LIMIT = 60;\nboolean NAME(char c) { return c < A.LIMIT || c == LIMIT; }\n}", call: "new CLASS().NAME((char) c)"},
		{code: "static final int LIMIT = 50;\nstatic class BCLASS { static final int LIMIT = 60; }\nstatic class CLASS extends BCLASS {\nboolean NAME(char c) { return c < LIMIT; }\n}", call: "new CLASS().NAME((char) c)", isUnknown: true},
	},
	"a.rb": {
		{code: "LIMIT = 50\nclass CLASS\n  LIMIT = 60\n  def NAME(c)\n    c < LIMIT\n  end\nend", call: "CLASS.new.NAME(c)"},
		{code: "class CLASS\n  def NAME(c)\n    c < 50\n  end\nend\nclass CLASS\n  def NAME(c)\n    c < 60\n  end\nend", call: "CLASS.new.NAME(c)", isUnknown: true},
	},
	"a.php": {
		{code: "const LIMIT = 50;\nclass CLASS {\nconst LIMIT = 60;\nstatic function NAME($c) { return $c < LIMIT || $c == self::LIMIT; }\n}", call: "CLASS::NAME($c)"},
		{code: "if (false) {\nfunction NAME($c) { return $c < 50; }\n} else {\nfunction NAME($c) { return $c < 60; }\n}", isUnknown: true},
	},
	"a.cs": {
		{code: "const int LIMIT = 50;\nclass CLASS {\nconst int LIMIT = 60;\npublic static bool NAME(char c) { return c < A.LIMIT || c == LIMIT; }\n}", call: "CLASS.NAME((char) c)"},
	},
	"a.kt": {
		{code: "const val LIMIT = 50\nobject CLASS {\nconst val LIMIT = 60\nfun NAME(c: Int) = c < LIMIT\n}", call: "CLASS.NAME(c)"},
		{code: "const val LIMIT = 50\nclass CLASS(val LIMIT: Int) {\nfun NAME(c: Int) = c < LIMIT\n}", call: "CLASS(60).NAME(c)", isUnknown: true},
	},
}
