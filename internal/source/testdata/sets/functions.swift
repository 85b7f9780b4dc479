// want condition, limits none: a-c x
func arms(_ c: Character) -> Bool {
    if c == "x" { return true }
    switch c {
    case "a"..."b":
        fallthrough
    case "c":
        return true
    default:
        return false
    }
}
// want class, on ASCII: a A
let folded = NSRegularExpression(pattern: "[a]", options: [.caseInsensitive])
