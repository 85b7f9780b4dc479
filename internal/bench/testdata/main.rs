mod codec;

use percent_encoding::{percent_decode_str, utf8_percent_encode, AsciiSet, NON_ALPHANUMERIC};
use std::{borrow::Cow, hint::black_box, time::Instant};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

type Convert = fn(&str) -> Cow<'_, str>;

fn seconds(f: Convert, inputs: &[String]) -> f64 {
    let start = Instant::now();
    inputs.iter().for_each(|s| drop(black_box(f(s))));
    start.elapsed().as_secs_f64()
}

fn ratio(ours: Convert, our_inputs: &[String], peer: Convert, peer_inputs: &[String]) -> f64 {
    let mut ratios: Vec<f64> = (0..21).map(|_| seconds(peer, peer_inputs) / seconds(ours, our_inputs)).collect();
    ratios.sort_by(f64::total_cmp);
    ratios[ratios.len() / 2]
}

fn main() {
    let encode: Convert = codec::rfc3986_encode;
    let decode: Convert = |s| codec::rfc3986_decode(s).unwrap();
    let refuse: Convert = |s| Cow::Borrowed(&s[codec::rfc3986_decode(s).unwrap_err().offset()..]);
    let peer_encode: Convert = |s| utf8_percent_encode(s, ESCAPED).into();
    let peer_decode: Convert = |s| percent_decode_str(s).decode_utf8().unwrap();

    let plain: Vec<String> = std::io::stdin().lines().map(Result::unwrap).collect();
    let encoded: Vec<String> = plain.iter().map(|s| peer_encode(s).into()).collect();
    let faulty: Vec<String> = encoded.iter().map(|s| format!("{s}%FF")).collect();
    assert!(plain.iter().zip(&encoded).all(|(s, e)| encode(s) == *e && decode(e) == *s && peer_decode(e) == *s));
    println!("{}", ratio(encode, &plain, peer_encode, &plain));
    println!("{}", ratio(decode, &encoded, peer_decode, &encoded));
    println!("{}", ratio(decode, &encoded, refuse, &faulty));
}
