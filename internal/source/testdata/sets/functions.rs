// want condition, limits none: / 0-9
fn guarded(c: u8) -> bool {
    if c == b'/' {
        return true;
    }
    match c {
        b'a' => { false }
        c if c.is_ascii_digit() => true,
        _ => false,
    }
}
// want condition: a c
fn chosen(c: u8) -> bool { if c == b'a' { true } else if c == b'b' { false } else { c == b'c' } }
// want refusal: only choose what to return
fn dropped(c: u8) -> bool { matches!(c, b'a' | b'b'); true }
impl Lexer {
    // want condition: a b
    fn method(&self, c: char) -> bool { c == 'a' || c == 'b' }
}
// want refusal: drops
static SPACED: Regex = Regex::new(r"(?x)[a b]").unwrap();
fn build() {
    // want refusal: ignore case
    RegexBuilder::new("[a-z]").case_insensitive(true);
}
