<?php
// want condition, limits none: a b c
function arms($c) {
    if ($c === 'c') {
        return true;
    } elseif ($c === 'd') {
        return false;
    }
    return match ($c) {
        'a', 'b', 'd' => true,
        default => false,
    };
}
// want condition: a b
function listed($c) { return str_contains('ab', $c); }
// want class, limits none: a-c
const STRICT = '/^[a-c]+$/D';
// want class: a-c LF
const LOOSE = '/^[a-c]+$/';
// want refusal: delimiters
preg_match('[[a-c]+]i', $s);
// want string: a b
$looped = ['a', 'b'];
foreach ($looped as $mark) { echo $mark; }
// want refusal: does more than read
$changed = ['a', 'b'];
foreach ($changed as &$mark) { $mark = 'c'; }
// want string: a NUL
$coded = 'a' . chr(0);
class Marks {
    private $marks = 'ab';
    private $grown = 'ab';
    // want condition: a b
    function has($c) { return str_contains($this->marks, $c); }
    // want refusal: $grown
    function hasGrown($c) { return str_contains($this->grown, $c); }
    function grow() { $this->grown .= 'c'; }
}
