import re


class Checks:
    # want condition, limits none: a c
    @cached
    def branches(self, c):
        """A docstring."""
        if c == "a":
            return True
        elif c in "bc":
            if c == "b": return False
        else:
            return False
        return True


# want condition: a b
def matched(c):
    match c:
        case "a" | "b":
            return True
        case _:
            return False


# want refusal: only choose what to return
def conditional(c):
    return c in "ab" if STRICT else True


# want class: a-c LF
DOLLAR = re.compile(r"^[a-c]+$")
# want class, limits none: a-c
STRICT_END = re.compile(r"^[a-c]+\Z")
# want class: a-c
re.fullmatch(r"^[a-c]+$", s)
# want class: a A
re.sub(r"[a]", "", s, flags=re.I | re.A)
# want class: a
re.sub(r"[a]", "", s, re.I)
# want refusal: which argument
re.sub(r"[a]", "", s, **options)
# want class: 0-9
BYTES = re.compile(rb"[\d]")
# want string: a z -
name.strip("a-z")


def first():
    # want string: a b
    marks = "ab"


def second():
    marks = "cd"


# want string: a c
JOINED = "".join(chr(i) for i in range(0x61, 0x65) if i not in (0x62, 0x64))
# want string, on punctuation: NUL SOH -
LISTED = frozenset([chr(i) for i in range(2)]) | {chr(45), chr(45)}
# want refusal: cannot read
SHIFTED = "".join(chr(i + 1) for i in range(0x61, 0x65))
# want refusal: no step
STEPPED = "".join(chr(i) for i in range(0x61, 0x65, 2))
# want refusal: compared with a number
CONFUSED = "".join(chr(i) for i in range(0x61, 0x65) if chr(i) not in (0x62, 0x64))
# want class, limits none: a-c SP #
VERBOSE = re.compile(r"""
    ^ [a-c #]+  # [not this]
    \Z
""", re.X)
# want class, limits taken for a class's inside: ! $ 0-9
ESCAPED = r"\!\$\x30-\x39"
# want condition: a x80-xFF
listed = lambda c: c in "aé"
# want refusal: cannot read
EMPTY = re.compile( , 0)
# want refusal: cannot read these flags
HALF = re.compile("[a]", re.I |)
