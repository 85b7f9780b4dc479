import statistics
import sys
import time
from urllib.parse import quote, unquote

import codec


def seconds(f, inputs):
    start = time.perf_counter()
    for s in inputs:
        f(s)
    return time.perf_counter() - start


def ratio(ours, our_inputs, peer, peer_inputs):
    return statistics.median(seconds(peer, peer_inputs) / seconds(ours, our_inputs) for _ in range(7))


def refusal(s):
    try:
        raise AssertionError(codec.rfc3986_decode(s))
    except codec.PercentError as error:
        return error.offset


plain = sys.stdin.buffer.read().decode().splitlines()
encoded = [quote(s, safe="") for s in plain]
assert all(codec.rfc3986_encode(s) == e and codec.rfc3986_decode(e) == s for s, e in zip(plain, encoded))
print(
    ratio(lambda s: codec.rfc3986_encode(s), plain, lambda s: quote(s, safe=""), plain),
    ratio(codec.rfc3986_decode, encoded, unquote, encoded),
    max(ratio(codec.rfc3986_decode, encoded, refusal, [s + fault for s in encoded]) for fault in ("%", "%FF")),
)
