"""
ESCAPES = "not this"
"""
import re
import string
from string import digits

# want string: BEL BS FF LF CR HT VT \ ' " a b c d
ESCAPES = "\a\b\f\n\r\t\v\\\'\"\141\x62\u0063\U00000064"
# want string: a \ .
UNKNOWN_ESCAPE = "a\."
# want string: a \ n
RAW = r"a" R"\n"
# want string: a xE9
BYTES = b"a\xe9"
# want string: a x80-xFF
TEXT = "aé"
FIRST = "a"
# want string: a b {
FORMATTED = f"{FIRST}b{{"
# want refusal: escape
NAMED = "\N{DASH}-._"

# want string: A-Z a-z
LETTERS = frozenset(string.ascii_letters)
# want string: a-z
LOWER = frozenset(string.ascii_lowercase)
# want string: A-Z
UPPER = frozenset(string.ascii_uppercase)
# want string: 0-9
DIGITS = frozenset(digits)
# want string: 0-9 A-F a-f
HEX = frozenset(string.hexdigits)
# want string, on punctuation: !-/ :-@ [-` {-~
PUNCTUATION = frozenset(string.punctuation)
# want string, on punctuation: HT-CR SP
WHITESPACE = frozenset(string.whitespace)
# want string: HT-CR SP !-~
PRINTABLE = frozenset(string.printable)

# want string: a
DIFFERENCE = set("ax") - set("x")
# want string: a b
UNION = frozenset(DIFFERENCE | {"b", "a"})
# want string: a b
INTERSECTION = set(string.ascii_letters) & set("ab-")
# want string: a c
BY_METHODS = set("ab").union("c").difference("b")
# want string: a-d
CONVERTED = tuple(list("ab") + ["c", "d", *"a"])
# want string: a b
CODED = bytearray(bytes("ab".encode("ascii"))).decode()

# want string: a b
quote(s, safe="ab")

# want refusal: does more than read
ADDED_TO = set("ab")
ADDED_TO.add("c")
# want refusal: does more than read
FROM_ADDED_TO = ADDED_TO | set("d")
# want refusal: bound
EXTENDED = "ab"
EXTENDED += "c"
LOOPED = "a"
for LOOPED in others:
    pass
# want refusal: bound
FROM_LOOPED = LOOPED + "b"
IMPORTED = "a"
from other import ANOTHER, IMPORTED
# want refusal: bound
FROM_IMPORTED = IMPORTED + "b"
if strict:
    PERHAPS = "a"
# want refusal: may not be the one
FROM_PERHAPS = PERHAPS + "b"
# want refusal: not a constant
FROM_ELSEWHERE = ALPHA + "-._~"
# want refusal, at COMPLEMENTED: only a part
COMPLEMENTED = complement("-._~")
# want refusal: repeats
FORMAT = "%s-%s"
# want refusal: cannot tell
BRACKETED = "[!'()*]"
# want refusal: cannot tell
WORD = "e-mail"
# want refusal: cannot tell
ESCAPED_HYPHEN = r"._\-~"
# want refusal: cannot read
UPPERED = "abcdefgh".upper()

SIX: int = 6
# want array: a b
WORDS: tuple[int, ...] = (0x00000000, 0x00000000, 0x00000000, 0x00000006)
# want array: a b
BITMAP = bytes([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, SIX, 0, 0, 0])
# want array: a
KEYED = {"a": True, "b": False}
# want refusal: does more than read
DELETED = [0x00000000, 0x00000000, 0x00000000, 0x00000006]
del DELETED[0]
# want refusal: width
UNPADDED = [1, 2, 3, 4]
# want refusal: cannot read
REPEATED = [0] * 256

# want class: a b
NEGATED = re.compile(rb"[^\x00-\x60c-\xff]", re.S)
# want class: a b
OCTAL = regex.compile("[\141b]+")
# want class: 0-9 x80-xFF
DIGIT = re.compile(r"[\d]")
# want class: 0-9
ASCII_DIGIT = re.compile(r"[\d]", re.A)
# want class, on ASCII: k K
FOLDED = re.compile("[k]", re.I)
# want refusal: flags
UNKNOWN_FLAGS = re.compile("[a-z]", flags)
# want class: a b
re.sub("[ab]", "", s)
# want class: a c
re.subn("[ac]", "", s)
# want class: a d
re.match("[ad]", s)
# want class: a e
re.fullmatch("[ae]", s)
# want class: a f
re.search("[af]", s)
# want class: a g
re.split("[ag]", s)
# want class: a h
re.findall("[ah]", s)
# want class: a j
re.finditer("[aj]", s)


# want condition: a b
def chained(c):
    """Doc."""
    return "a" <= c <= "e" and c not in "cde"


# want condition: a b
coded = lambda c: ord(c) == 97 or c == "b"
# want condition: a b
in_bytes = lambda c: c in b"ab" and not c > 0x7A
# want condition: a b
found = lambda c: "ab".find(c) >= 0
# want condition: 0-9 A-Z a-z x80-xFF
alnum = lambda c: c.isalnum()
# want condition: A-Z a-z x80-xFF
alpha = lambda c: c.isalpha()
# want condition: 0-9 x80-xFF
digit = lambda c: c.isdigit()
# want condition: a-z x80-xFF
lower = lambda c: c.islower()
# want condition: A-Z x80-xFF
upper = lambda c: c.isupper()
# want condition: NUL-DEL
in_ascii = lambda c: c.isascii()
# want refusal: both as a string and as a number
confused = lambda c: c == "a" or c == 98
# want refusal: flag
partly_verbose = re.compile(r"(?x:[a-c ])")
# want refusal: case
partly_folded = re.compile(r"(?i:[a-c])")
