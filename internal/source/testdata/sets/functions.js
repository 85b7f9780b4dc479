// want condition, limits none: a b
function labels(c) {
  switch (c) {
    case 'a':
    case 'b':
      return true
  }
  return false
}
// want refusal: only choose what to return
const forgets = c => { c === 'a' || c === 'b' }
// want refusal: only choose what to return
function breaksTheLine(c) {
  return
    c === 'a' || c === 'b'
}
// want refusal: bound here too
function twice(c) { return c === 'a' || c === 'b' }
function twice(c) { return true }

const FLAGS = 'gi'
// want class: a A
const BY_NAME = new RegExp('[a]', FLAGS)
// want refusal: may replace those of the literal
const REPLACED = new RegExp(/[a]/i, 'g')
// want class, limits none: a-c
const STRICT = /^[a-c]+$/
// want class, nth 2, limits this class only: 0-9
const TWO = /[a-c][0-9]/
// want class, limits the class only; this class only: a-c
const cleaned = text.replace(/[a-c]/g, '')
// want refusal: 2 sets
const one = '-._', other = '!*('
// want class, limits up to U+00FF only; the class only: NUL-` b-DEL
const BYTES = /[^a\x80-\xff]/
// want class, limits the class only: a x80-xFF
const HAN = /[a\u4e00-\u9fff]/
