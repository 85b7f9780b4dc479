class Functions {
    // want condition, limits none: a b
    static boolean arrows(char c) {
        return switch (c) {
            case 'a', 'b' -> true;
            default -> false;
        };
    }
    // want condition: a c
    @Override
    public boolean stays(char c) {
        switch (c) {
            case 'a' -> { return true; }
            case 'b' -> { }
            case 'c' -> { return true; }
        }
        return false;
    }
    // want condition: a x80-xFF
    static boolean signed(byte b) { return b == 'a' || b < 0; }

    static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS;
    // want class: 0-9 a A x80-xFF
    static final Pattern BY_NAME = Pattern.compile("[a\\d]", FLAGS);
    // want refusal: cannot read the escape
    static final Pattern PUNCT = Pattern.compile("[\\p{Punct}]", FLAGS);
    // want refusal: flags
    static final Pattern BY_NUMBER = Pattern.compile("[a-z]", 2);

    // want string: a b
    static final char[] LOOPED = {'a', 'b'};
    void loop() { for (char c : LOOPED) use(c); }
}
