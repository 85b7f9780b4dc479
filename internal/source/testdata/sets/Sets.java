class Sets {
    // want string: BS FF LF CR HT \ ' " a b
    static final String ESCAPES = "\b\f\n\r\t\\\'\"\141\u0062";
    static final String FIRST = "a";
    // want string: a b
    static final String JOINED = Sets.FIRST + "b";
    // want refusal: escape
    static final String EARLY_ESCAPE = "a\u005cn";
    // want string: a b
    static final char[] CHARACTERS = "ab".toCharArray();
    // want string: a b
    static final byte[] BYTES = "ab".getBytes(StandardCharsets.US_ASCII);
    // want string: a b
    static final CharMatcher MATCHER = CharMatcher.anyOf("ab");
    // want string: a b
    static final Set<Character> SET = Set.of('a', 'b');
    // want string: a b
    static final List<Character> LIST = List.of('a', 'b');
    // want string: a b
    static final List<Character> AS_LIST = Arrays.asList('a', 'b');

    static final int TWO = 0b1_0;
    // want array: a b
    private static final byte BITMAP[] = new byte[] {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, (byte) 4 | TWO, 0, 0, 0};
    // want array: a b DEL
    static final long[] WORDS = {0L, 0x8000000600000000L};
    // want array: SOH
    static final int[] SHIFTED = {8 >>> 2, 0, 0, 0, 0, 0, 0, 0};
    // want refusal: width
    static final long[] EXTENDED = {0x80000000, 0, 0, 0};
    // want refusal: does more than read
    static final int[] FILLED = {0, 0, 0, 6, 0, 0, 0, 0};
    // want refusal: does more than read
    static final int[] ORED = {0, 0, 0, 6, 0, 0, 0, 0};
    static {
        Arrays.fill(FILLED, 1);
        Sets.ORED[1] |= 1;
    }

    // want class: a b
    static final Pattern PLAIN = Pattern.compile("[a\\x62]");
    // want class, on ASCII: a A
    static final Pattern FOLDED = Pattern.compile("[a]", Pattern.CASE_INSENSITIVE);
    // want class: !-/ :-@ [-` {-~
    static final Pattern PUNCT = Pattern.compile("[\\p{Punct}]");
    // want refusal: class
    static final Pattern INTERSECTED = Pattern.compile("[a-z&&[^b]]");

    // want condition: a b
    static boolean indexed(char c) { return "ab".indexOf(c) >= 0; }
    // want condition: a b
    static boolean contained(char c) { return Set.of('a', 'b').contains(c); }
    // want condition: 0-9 A-Z a-z x80-xFF
    static boolean letterOrDigit(char c) { return Character.isLetterOrDigit(c); }
    // want condition: A-Z a-z x80-xFF
    static boolean letter(char c) { return Character.isLetter(c); }
    // want condition: A-Z a-z x80-xFF
    static boolean alphabetic(char c) { return Character.isAlphabetic(c); }
    // want condition: 0-9 x80-xFF
    static boolean digit(char c) { return Character.isDigit(c); }
    // want condition: NUL-US DEL x80-x9F
    static boolean control(char c) { return Character.isISOControl(c); }

    static void pieces(String s, int i) {
        // want class: a-c
        Pattern.matches("[a-c]+", s);
        // want condition: a b
        if (s.charAt(i) == 'a' || s.charAt(i) == 'b') {}
        switch (s.charAt(i)) {
            // want condition: x y
            case 'x', 'y' -> {}
        }
    }
}
