const std = @import("std");

const text =
    \\ It's no "string.
;

// want string: LF CR HT \ ' " a b
const escapes = "\n\r\t\\\'\"\x61\u{62}";
// want string: a b
const joined = "a" ++ later;
const later = "b";

// want array: a b
const words = [_]u32{ 0, 0, 0, 6, 0, 0, 0, 0 };
// want array: a b
const anonymous: [2]u64 = .{ 0, 3 << 33 };

// want condition: a-c x
fn compared(c: u8) bool { return c >= 'a' and c <= 'c' or c == 'x'; }
// want condition: 0-9 A-Z a-z
fn alphanumeric(c: u8) bool { return std.ascii.isAlphanumeric(c) and c < 0x80; }
// want condition: A-Z a-z
fn alphabetic(c: u8) bool { return std.ascii.isAlphabetic(c) and c < 0x80; }
// want condition: 0-9
fn digit(c: u8) bool { return ascii.isDigit(c) and c < 0x80; }
// want condition: NUL-DEL
fn inASCII(c: u8) bool { return std.ascii.isASCII(c); }

fn labels(s: []const u8) void {
    for (s) |c| switch (c) {
        // want condition: a-c x
        'x', 'a'...'c' => keep(c),
        else => {},
    };
}
