// want string: NUL LF CR HT \ ' " a
let escapes = "\0\n\r\t\\\'\"\u{61}"
// want string: a " \ n
let raw = #"a"\n"#
// want refusal: computed
let rawComputed = #"-._\#(other)"#
let first = "a"
// want string: a b
let embedded = "\(first)b"
// want string: a b
let characters = CharacterSet(charactersIn: "ab")
// want string: a-c
let united = Set("ab").union("c")
// want string: a b
let bytes = "ab".utf8

// want array: a b
let words: [UInt32] = [0, 0, 0, 6, 0, 0, 0, 0]

// want class: a b
let old = NSRegularExpression(pattern: "[ab]")
// want class: a-c
let modern = Regex("[a-c]")

// want condition: a-c
func closed(_ c: Character) -> Bool { return ("a"..."c").contains(c) }
// want condition: a b
func open(_ c: Character) -> Bool { return ("a"..<"c").contains(c) }
// want condition: A-Z a-z x80-xFF
func letter(_ c: Character) -> Bool { c.isLetter }
// want condition: NUL-DEL
func ascii(_ c: Character) -> Bool { c.isASCII }

switch character {
// want condition: a b 0
case "a"..."b", "0": keep()
default: break
}
