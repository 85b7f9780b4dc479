# frozen_string_literal: true

=begin
ESCAPES = "not this"
=end
TEXT = <<~END
  It's no string.
END

# want string: BEL BS ESC FF LF CR HT VT \ " - a b c d
ESCAPES = "\a\b\e\f\n\r\t\v\\\"\-\141\x62\u0063\u{64}"
# want string: a \ n '
BARELY = 'a\n\''
FIRST = 'a'
# want string: a b
EMBEDDED = "#{FIRST}b".freeze
# want string: a c
LISTS = ('ab'.chars | ['c', 'a']) - 'bd'.chars
# want refusal: escape
CONTROL = "\C-a-._"
# want refusal: computed
GLOBAL = "-._#$global"

# want array: a b
WORDS = [0x00000000, 0x00000000, 0x00000000, 0x00000006]

# want class: a b
PERCENT = %r{[ab]}.freeze
# want class: a-c
SLASHED = /\A[a-c]+\z/
# want class: a-d
MADE = Regexp.new('[a-d]')
# want class: a-e
COMPILED = Regexp.compile('[a-e]')
# want class: 0-9 x80-xFF
POSIX = /[[:digit:]]/
# want class: a b SP
SPACED = /[a b]/x

# want condition: a b
def compared(c)
  c == 'a' || c == "b"
end

# want condition: a-c
def closed(c)
  ('a'..'c').cover?(c)
end

# want condition: a b
def open(c)
  ('a'...'c').include?(c)
end

# want condition: a b
def coded(c)
  c.ord >= 0x61 and not c.ord > 0x62
end

case char
# want condition: a 0-9
when 'a', '0'..'9'
  keep char
end
