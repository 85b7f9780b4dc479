mod codec;

use percent_encoding::{percent_decode_str, utf8_percent_encode, AsciiSet, NON_ALPHANUMERIC};
use std::{borrow::Cow, hint::black_box, time::Instant};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

type Convert = fn(&str) -> Cow<'_, str>;

fn ratio(ours: Convert, peer: Convert, inputs: &[String]) -> f64 {
    assert!(inputs.iter().all(|s| ours(s) == peer(s)));
    let seconds = |f: Convert| {
        let start = Instant::now();
        inputs.iter().for_each(|s| drop(black_box(f(s))));
        start.elapsed().as_secs_f64()
    };
    let mut ratios: Vec<f64> = (0..21).map(|_| seconds(peer) / seconds(ours)).collect();
    ratios.sort_by(f64::total_cmp);
    ratios[ratios.len() / 2]
}

fn main() {
    let plain: Vec<String> = std::io::stdin().lines().map(Result::unwrap).collect();
    let encoded: Vec<String> = plain.iter().map(|s| codec::rfc3986_encode(s).into()).collect();
    let encode = ratio(codec::rfc3986_encode, |s| utf8_percent_encode(s, ESCAPED).into(), &plain);
    let decode = ratio(|s| codec::rfc3986_decode(s).unwrap(), |s| percent_decode_str(s).decode_utf8().unwrap(), &encoded);
    println!("{encode} {decode}");
}
