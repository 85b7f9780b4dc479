<p>It's a page.</p>
<?php
// want string: ESC FF LF CR HT VT \ " $ a b c
const ESCAPES = "\e\f\n\r\t\v\\\"\$\141\x62\u{63}";
// want string: a \ n '
const BARELY = 'a\n\'';

class Sets {
    const FIRST = 'a';
    // want string: a b
    const JOINED = self::FIRST . "b";
    // want class: a-c
    private const INSIDE = 'a-c';
    # want array: a b
    const WORDS = [0x00000000, 0x00000000, 0x00000000, 0x00000006];
    // want string: a b
    const LISTED = array('a', 'b');
}

// want string: a b
$split = str_split('ab');
// want refusal: computed
$computed = "-._~$other";

// want class: a b
preg_match('/^[a-b]+$/D', $s);
// want class: a A
preg_match_all('#[a]#i', $s);
// want class: a xE9
preg_replace('{[a\xe9]}', '', $s);
// want class: 0-9 x80-xFF
preg_replace_callback('~[[:digit:]]~u', $f, $s);
// want class: , ;
preg_split('/[,;]/', $s);

// want condition: a b
function compared($c) { return $c >= 'a' and $c <= 'c' and $c <> 'c'; }
// want condition: a b
function coded($c) { return ord($c) === 0x61 or ord($c) == 0x62; }
// want condition, on ASCII: 0-9 A-Z a-z
function alnum($c) { return ctype_alnum($c); }
// want condition, on ASCII: A-Z a-z
function alpha($c) { return ctype_alpha($c); }
// want condition, on ASCII: 0-9
function digit($c) { return ctype_digit($c); }
