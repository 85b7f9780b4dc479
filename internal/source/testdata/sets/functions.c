// want condition, limits none: 0-9 &
int early(unsigned char c) {
  if (c == '&') return 1;
  return c >= '0' && c <= '9';
}
// want condition: a b d
int falls(int c) {
  switch (c) {
  case 'a':
  case 'b':
    if (c == 'c') break;
  case 'd': return 1;
  case 'e': break;
  }
  return 0;
}
// want condition: NUL-` c-xFF
int default_first(unsigned char c) {
  switch (c) {
  default: return 1;
  case 'a': case 'b': return 0;
  }
}
// want condition: 0-9 & a b d
int calls(unsigned char c) { if (early(c)) { return 1; } else if (falls(c)) return 1; else return 0; }
// want condition: a x80-xFF
int negative(signed char c) { return c < 0 || c == 'a'; }
// want condition: 0-9 x80-xFF
int explicit_range(unsigned char c) { return isdigit(c) || c >= 0x80; }
// want refusal: may end without a result
int falls_off(int c) { if (c == 'a' || c == 'b') return 1; }
// want refusal: neither true nor false
int value(int c) { if (c >= '0' && c <= '9') return c - '0'; return 0; }
// want refusal: only choose what to return
// want condition, nth 1, limits this condition only: a b
int lowers(int c) { c |= 0x20; return c == 'a' || c == 'b'; }
// want refusal: other
int hides(unsigned char c) { if (c > 127) return other(c); return c == 'a' || c == 'b'; }
// want refusal: not a function of one character
int two(int c, int strict) { return c == 'a' || c == 'b'; }

void patterns(regex_t *re, const char *s) {
  // want class, on ASCII: a-c A-C
  regcomp(re, "^[a-c]+$", REG_EXTENDED | REG_ICASE);
  // want refusal: no escapes in a class
  regcomp(re, "[a-c\\x2d]", REG_EXTENDED);
  // want string, limits this string only: a c -
  strspn(s, "a-c");
  // want condition, limits this condition only: a b
  while (*s) {
    if (*s == 'a' || *s == 'b') s++;
  }
}
// want array: SP a b
static const char lowered[128] = {[' '] = 1, ['a'] = 'a', 'b'};
// want refusal: does more than read
static char in_parentheses[128] = {['a'] = 1, 1};
void widen(void) { (in_parentheses['c']) = 1; }
// want array, at aligned: a b
alignas(sizeof rows[0]) static const char aligned[128] = {['a'] = 1, 1};
REGISTER(rows[128])
// want refusal, at after_macro: does more than read
static char after_macro[128] = {['a'] = 1, 1};
void widen_after_macro(void) { after_macro['c'] = 1; }
// want refusal: macro
ONLY_IF_DEBUG(static const char in_macro[] = "ab";);
