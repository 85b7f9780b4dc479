// want condition, limits none: a c
fun early(c: Char): Boolean {
    if (c == 'a') return true
    return when {
        c == 'b' -> false
        c in 'b'..'c' -> true
        else -> false
    }
}
// want condition: a b
fun chosen(c: Char) = if (c == 'a') true else c == 'b'
// want class, on ASCII: a A
val LISTED = Regex("[a]", setOf(RegexOption.IGNORE_CASE, RegexOption.DOT_MATCHES_ALL))
// want refusal: is computed
val GOT = "ab"
    get() = field + "c"
