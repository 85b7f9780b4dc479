import { readFileSync } from "node:fs";
import { rfc3986Decode, rfc3986Encode } from "./codec.mjs";

let sink;

function seconds(f, inputs) {
    const start = performance.now();
    for (const s of inputs) sink = f(s);
    return performance.now() - start;
}

function ratio(ours, peer, inputs) {
    if (!inputs.every((s) => ours(s) === peer(s))) throw new Error("the results differ");
    const ratios = Array.from({ length: 31 }, () => seconds(peer, inputs) / seconds(ours, inputs)).slice(10);
    return ratios.sort((a, b) => a - b)[10];
}

const usual = (s) => encodeURIComponent(s).replace(/[!'()*]/g, (c) => "%" + c.charCodeAt(0).toString(16).toUpperCase());
const plain = readFileSync(0, "utf8").split("\n").slice(0, -1);
console.log(ratio(rfc3986Encode, usual, plain), ratio(rfc3986Decode, decodeURIComponent, plain.map(usual)));
