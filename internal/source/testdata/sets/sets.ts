// want array: a b
export const WORDS: Readonly<number[]> = Object.freeze([0x00000000, 0x00000000, 0x00000000, 0x00000006]) as number[]
use(WORDS)

// want string: a b
const LIST = ['a', 'b'] satisfies string[]

// want class: a b
const EXPORTED = /[ab]/
export { EXPORTED }

// want condition: a b
export function typed(c: number): boolean {
  return c === 0x61 || c === 0x62
}
