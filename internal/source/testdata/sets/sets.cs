class Sets {
    // want string: NUL BEL BS ESC FF LF CR HT VT \ ' " a b c
    const string Escapes = "\0\a\b\e\f\n\r\t\v\\\'\"\x61\u0062\U00000063";
    // want string: a \ n "
    const string Verbatim = @"a\n""";
    // want string: a b
    const string Hoisted = Later + "a";
    const string Later = "b";
    // want string: b c {
    const string Interpolated = $"{Later}c{{";
    // want string: a b
    static ReadOnlySpan<byte> Bytes => "ab"u8;
    // want string: a b
    static readonly char[] Characters = "ab".ToCharArray();
    // want string: a b
    static readonly HashSet<char> Hashed = new HashSet<char>("aba");
    // want string: a b
    static readonly SearchValues<char> Values = SearchValues.Create("ab");

    // want array: a b
    static ReadOnlySpan<uint> Words => [0, 0, 0, 6, 0, 0, 0, 0];
    // want array: a b
    static readonly ulong[] WideWords = new ulong[] { 0, 3UL << 33, 0, 0 };

    // want class: a b
    static readonly Regex Compiled = new Regex(@"[ab]", RegexOptions.Compiled);
    // want class, on ASCII: a A
    static readonly Regex Folded = new Regex("[a]", RegexOptions.IgnoreCase);
    // want class: 0-9 x80-xFF
    static readonly Regex Digits = new Regex(@"[\d]");
    // want refusal: operator on classes
    static readonly Regex Subtracted = new Regex("[a-z-[aeiou]]");
    // want class: a-c
    [GeneratedRegex("[a-c]")]
    private static partial Regex Generated();

    // want condition: a-c x
    static bool Compared(char c) => c >= 'a' && c <= 'c' || !(c != 'x');
    // want condition: a b
    static bool Contained(char c) => "ab".Contains(c);
    // want condition: a b
    static bool Indexed(char c) => "ab".IndexOf(c) > -1;
    // want condition: 0-9 A-Z a-z x80-xFF
    static bool LetterOrDigit(char c) => char.IsLetterOrDigit(c);
    // want condition: A-Z a-z x80-xFF
    static bool Letter(char c) => Char.IsLetter(c);
    // want condition: 0-9 x80-xFF
    static bool Digit(char c) => char.IsDigit(c);
    // want condition: 0-9 A-Z a-z
    static bool AsciiLetterOrDigit(char c) => char.IsAsciiLetterOrDigit(c);
    // want condition: A-Z a-z
    static bool AsciiLetter(char c) => char.IsAsciiLetter(c);
    // want condition: 0-9
    static bool AsciiDigit(char c) => char.IsAsciiDigit(c);
    // want condition: 0-9 A-F a-f
    static bool HexDigit(char c) => char.IsAsciiHexDigit(c);
    // want condition: NUL-DEL
    static bool Ascii(char c) => char.IsAscii(c);
    // want refusal: cannot read
    static bool ByPattern(char c) => c is 'a' or 'b';
}
