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
// want string: a b
let codes: [UInt8] = [UInt8(ascii: "a"), UInt8(ascii: "b")]
// want refusal: cannot read
func parsed(_ c: UInt8) -> Bool { c == UInt8("5") || c == UInt8("6") }
