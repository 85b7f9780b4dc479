import { readFileSync } from "node:fs";
import { escape } from "node:querystring";
import { rfc3986Decode, rfc3986Encode } from "./codec.mjs";

let sink;

function seconds(f, inputs) {
    const start = performance.now();
    for (const s of inputs) sink = f(s);
    return performance.now() - start;
}

function ratio(ours, ourInputs, peer, peerInputs) {
    const ratios = Array.from({ length: 31 }, () => seconds(peer, peerInputs) / seconds(ours, ourInputs)).slice(10);
    return ratios.sort((a, b) => a - b)[10];
}

function refusal(s) {
    try {
        rfc3986Decode(s);
    } catch (error) {
        return error.offset;
    }
    throw new Error("no fault");
}

const usual = (s) => encodeURIComponent(s).replace(/[!'()*]/g, (c) => "%" + c.charCodeAt(0).toString(16).toUpperCase());
const plain = readFileSync(0, "utf8").split("\n").slice(0, -1);
const encoded = plain.map(usual);
if (!plain.every((s, i) => rfc3986Encode(s) === encoded[i] && rfc3986Decode(encoded[i]) === s && decodeURIComponent(escape(s)) === s)) {
    throw new Error("the results differ");
}
console.log(
    Math.min(ratio(rfc3986Encode, plain, usual, plain), ratio(rfc3986Encode, plain, escape, plain)),
    ratio(rfc3986Decode, encoded, decodeURIComponent, encoded),
    ratio(rfc3986Decode, encoded, refusal, encoded.map((s) => s + "%FF")),
);
