use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC};

/* /* */ const ESCAPES: u8 = 1; */
fn quote<'a>(s: &'a str) -> char { '"' }

// want string: NUL LF CR HT \ ' " a b
const ESCAPES: &str = "\0\n\r\t\\\'\"\x61\u{62}";
// want string: a b
const CONTINUED: &str = "a\
    b";
// want string: a " \ n
const RAW: &str = r#"a"\n"#;
// want string: a xE9
const BYTES: &[u8] = b"a\xe9";
// want string: a b
const AS_BYTES: &[u8] = "ab".as_bytes();

#[cfg(windows)]
// want refusal: may replace
const PERHAPS: &str = "ab";

// want array: a b
const WORDS: [u64; 4] = [0_u64, (1 << (b'a' - 064)) | 0x4_0000_0000 as u64, 0, !!0];
// want array: a b
pub static BORROWED: &'static [u32; 4] = &[0, 0, 0, 6];
// want refusal: width
const NARROW: [u64; 4] = [!0u32 as u64, 0, 0, 0];
// want refusal: width
const LOSES_BITS: [u8; 16] = [(0xff << 4) >> 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
// want refusal: does more than read
static mut WRITTEN: [u32; 4] = [0, 0, 0, 6];
fn write() { unsafe { WRITTEN[1] = 1 } }
// want refusal: macro
// want condition, as written: a b
static BY_A_MACRO: [bool; 256] = byte_map!(b'a' | b'b');

// want chain: NUL-US SP DEL-xFF
const SPACE: &AsciiSet = &CONTROLS.add(b' ');
// want chain: SOH-US SP DEL-xFF
const NO_NUL: &AsciiSet = &SPACE.remove(b'\0');
// want chain: 0-9 A-Z a-z x80-xFF
const COMPLEMENT: AsciiSet = NON_ALPHANUMERIC.complement();
// want chain: a b x80-xFF
const UNION: AsciiSet = AsciiSet::EMPTY.add(b'a').union(AsciiSet::EMPTY.add(b'b'));

fn patterns(s: &str) {
    // want class: a b
    let unwrapped = Regex::new(r#"[ab]"#).unwrap();
    // want class: a-c
    let expected = regex::Regex::new("[a-c]").expect("sound");
    // want condition: a b
    s.bytes().all(|b| b.is_ascii_lowercase() && b < b'c');
    match s.as_bytes()[0] {
        // want condition: a b 0-9
        b'a' | b'b' | b'0'..=b'9' => keep(),
        // want refusal: cannot read
        b'c' | b'd' if strict => keep(),
    }
}

// want condition: a-c
fn closed(b: u8) -> bool { matches!(b, b'a'..=b'c') }
// want condition: a-c
fn old_closed(b: u8) -> bool { matches!(b, b'a'...b'c') }
// want condition: a b
fn open(b: u8) -> bool { (b'a'..b'c').contains(&b) }
// want condition: a b
fn contained(b: &u8) -> bool { b"abc".contains(b) && !(*b == b'c') }
// want condition: 0-9 A-Z a-z
fn alphanumeric(b: u8) -> bool { b.is_ascii_alphanumeric() }
// want condition: A-Z a-z
fn alphabetic(b: u8) -> bool { u8::is_ascii_alphabetic(&b) }
// want condition: 0-9
fn digit(b: u8) -> bool { b.is_ascii_digit() }
// want condition: 0-9 A-F a-f
fn hexdigit(b: u8) -> bool { b.is_ascii_hexdigit() }
// want condition: A-Z
fn uppercase(b: u8) -> bool { b.is_ascii_uppercase() }
// want condition: !-/ :-@ [-` {-~
fn punctuation(b: u8) -> bool { b.is_ascii_punctuation() }
// want condition: !-~
fn graphic(b: u8) -> bool { b.is_ascii_graphic() }
// want condition: NUL-US DEL
fn control(b: u8) -> bool { b.is_ascii_control() }
// want condition: NUL-DEL
fn ascii(c: char) -> bool { c.is_ascii() }
// want condition: 0-9 A-Z a-z x80-xFF
fn any_alphanumeric(c: char) -> bool { c.is_alphanumeric() }
// want condition: A-Z a-z x80-xFF
fn any_alphabetic(c: char) -> bool { c.is_alphabetic() }
macro_rules! define {
    () => {
        // want refusal: macro
        const IN_RULES: &str = "ab";
    };
}
