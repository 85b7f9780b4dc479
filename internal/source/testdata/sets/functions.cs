class Functions {
    // want condition, limits none: a b c
    static bool Arms(char c) => c switch { 'a' or 'b' => true, 'c' => true, _ => false };
    // want condition: a b
    static bool Labels(char c) {
        switch (c) {
            case 'a':
            case 'b':
                return true;
            default:
                return false;
        }
    }
    // want refusal: cannot read
    static bool Guarded(char c) => c switch { 'a' or 'b' when On => true, _ => false };
    // want class: a-c LF
    static readonly Regex Implied = new(@"^[a-c]+$", RegexOptions.Compiled);
    // want class, limits none: a-c
    static readonly Regex Strict = new(@"\A[a-c]+\z");
    // want string: a b
    static readonly HashSet<char> Marks = new("ab");
    // want class, on ASCII: a A
    [GeneratedRegex("[a]", RegexOptions.IgnoreCase)]
    private static partial Regex Generated();
}
