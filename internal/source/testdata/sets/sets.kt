/* A comment /* within */ a comment: val ESCAPES = 1 */

// want string: BS LF CR HT \ ' " $ a
const val ESCAPES = "\b\n\r\t\\\'\"\$\u0061"
const val FIRST = "a"
// want string: a b
const val EMBEDDED = "${FIRST}b"
// want refusal: computed
val COMPUTED = "-._~$other"
// want string: a b
val SET = setOf('a', 'b')
// want string: a-f
val LISTS = listOf('a', 'b') + arrayOf('c', 'd') + hashSetOf('e', 'f')
// want string: a
val DIFFERENCE = charArrayOf('a', 'b').toSet() - "bc".toCharArray()

// want array: a b
val WORDS = intArrayOf(0, 0, 0, 1 shl 1 or 4, 0, 0, 0, 0)
// want array: a b
val LONG_WORDS = longArrayOf(0L, (0xf00000000L and 0x700000000L) xor (0x200000000L shr 1))
// want array: a b
val BYTES = byteArrayOf(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 0)
// want refusal: not a bitmap
val TRUTHS = booleanArrayOf(false, false, false, true, false, false, false, false)

// want class: a b
val RAW = """[ab]""".toRegex()
// want class: a-c
val PATTERN = "[a-c]".toPattern()
// want class, on ASCII: a A
val FOLDED = Regex("[a]", RegexOption.IGNORE_CASE)
// want class: a-d
val OF_JAVA = Pattern.compile("[a-d]")

// want condition: a-c
fun closed(c: Char): Boolean = c in 'a'..'c'
// want condition: a b
fun until(c: Char): Boolean = c in 'a' until 'c'
// want condition: a b
fun open(c: Char): Boolean = c in 'a'..<'c'
// want condition: a c
fun notIn(c: Char): Boolean = c in "abc" && c !in 'b'..'b'
// want condition: a b
fun coded(c: Char): Boolean { return c.code == 0x61 || c.code == 0x62 }
// want condition: a-c
fun searched(c: Char): Boolean = "ab".contains(c) || "c".indexOf(c) >= 0
// want condition: 0-9 A-Z a-z x80-xFF
fun letterOrDigit(c: Char) = c.isLetterOrDigit()
// want condition: A-Z a-z x80-xFF
fun letter(c: Char) = c.isLetter()
// want condition: 0-9 x80-xFF
fun digit(c: Char) = c.isDigit()
// want condition: NUL-US DEL x80-x9F
fun control(c: Char) = c.isISOControl()

fun labels(c: Char, out: Appendable) {
    when (c) {
        // want condition: a 0-9
        'a', in '0'..'9' -> out.append(c)
    }
}
