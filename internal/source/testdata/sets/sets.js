const notAComment = /[/*'`]/g, half = 4 / 2;

// want string: BS FF LF CR HT VT \ ' - a b c d
const ESCAPES = "\b\f\n\r\t\v\\\'\-\141\x62\u0063\u{64}";
// want string: a \ n
const RAW = String.raw`a\n`;
var unrelated = 1,
  // want string: a b
  SPLIT = new Set('ab'.split(''));
SPLIT.has(unrelated);
// want string: a-c
const SPREAD = Object.freeze(['c', 'b', ...'a']);
// want string: a b
const FROM = Array.from('ab');

// want array: a b
const WORDS = new Uint32Array([+0, 0, 0, 6, 0, 0, 0, 0]);
use(WORDS[half], WORDS.length);
// want array: a b
const FROM_WORDS = Int32Array.from([0, 0, 0, 3 << 1, 0, 0, 0, 0]);
// want array: a b
const FROZEN = Object.freeze([0x00000000, 0x00000000, 0x00000000, 0x00000006]);
use(FROZEN);
// want array: a b
let KEYED = {'a': true, "b": 1};

// want refusal: does more than read
const SPLICED = new Uint32Array([0, 0, 0, 6]);
SPLICED.fill(0, 1);
// want refusal: does more than read
const DEFAULTED = new Uint32Array([0, 0, 0, 6]);
DEFAULTED[1] ||= 1;
// want refusal: does more than read
const DESTRUCTURED = new Uint32Array([0, 0, 0, 6]);
[DESTRUCTURED[1], other] = [1, 1];
// want refusal: does more than read
const CUT = [0x00000000, 0x00000000, 0x00000000, 0x00000006];
CUT.length = 3;
// want refusal: does more than read
const ALIASED = new Uint32Array([0, 0, 0, 6]);
const alias = ALIASED;

const SIX = 6;
const shadow = ({SIX}) => SIX;
// want array: a b
const BY_A_SHADOWED_NAME = new Uint32Array([0, 0, 0, SIX]);
// want refusal, at MAPPED: only a part
const MAPPED = [0x00000000, 0x00000000, 0x00000000, 0x00000006]
  .map(f);
// want refusal, at CHOSEN: only a part
const CHOSEN = '-._~'.length > 1 ? '+*!' : other;

// want class: a b
const LITERAL = /^[ab]+$/;
// want class: a b
const MADE = new RegExp("[\\x61\\u0062]", "g");
const RANGE = 'a-c';
// want class: a-c
const EMBEDDED = new RegExp(`^[${RANGE}]$`);
// want class: 0-9 a A
const FOLDED = /[\da]/i;
// want class: NUL x80-xFF
const NEGATED = /[^\x01-\x7f]/;
// want class: a x80-xFF
const LATIN = /[a\x80-\xff]/;
// want class: HT LF VT FF CR
const CONTROLS = /[\t\n\v\f\r]/;
// want refusal: more than one class
const TWO = /^[a-z][a-z0-9]*$/;
// want refusal: class
const PUNCTUATION = /[\p{P}-]/u;

// want condition: a b
const byNumber = (c) => c === 0x61 || c === 98;
// want condition: a-c
const byString = c => c >= 'a' && c <= 'd' && c !== 'd';
// want condition: a b
function included(c) { return 'ab'.includes(c); }
// want condition: a b
function indexed(c) { return '-ab'.indexOf(c) > 0 || c == 'a' || c == 'b'; }
// want condition: a b
function had(c) { return new Set('ab').has(c); }
// want condition: a b
function coded(c) { return c === 'a'.charCodeAt(0) || c === 'b'.codePointAt(0); }
// want refusal: cannot read
function keyed(c) { return c in ['a', 'b']; }

for (let i = 0; i < s.length; i++) {
  // want condition: a b
  if (s.charAt(i) === 'a' || s.charAt(i) === 'b') count++;
}
