// want condition, limits none: a-c x
fn arms(c: u8) bool {
    if (c == 'x') return true;
    switch (c) {
        'a'...'b', 'c', => return true,
        else => {},
    }
    return false;
}
