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


def ratio(ours, peer, inputs):
    assert all(ours(s) == peer(s) for s in inputs)
    return statistics.median(seconds(peer, inputs) / seconds(ours, inputs) for _ in range(7))


plain = sys.stdin.buffer.read().decode().splitlines()
encoded = [codec.rfc3986_encode(s) for s in plain]
print(ratio(lambda s: codec.rfc3986_encode(s), lambda s: quote(s, safe=""), plain), ratio(codec.rfc3986_decode, unquote, encoded))
