# want condition, limits none: a c d
def branches(c)
  return true if c == 'a'
  return false unless c > 'b'
  case c
  when 'c', 'd' then true
  else false
  end
end

# want condition: a b
def self.chosen(c)
  if c == 'a'
    true
  elsif c == 'b' then true
  else
    false
  end
end

# want refusal: only choose what to return
def dropped(c)
  c == 'a' || c == 'b'
  true
end

# want class, limits the class only: a-c LF
LINES = /^[a-c]+$/
# want class: a-c LF
LOOSE = /\A[a-c]+\Z/
# want class, limits none: a-c
STRICT = /\A[a-c]+\z/
# want refusal: cannot read the escape
SHORT = /[\pL]/
# want refusal: computed
GLOBAL = /[!#$&]/
