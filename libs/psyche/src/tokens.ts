// Each model has its own tokenizer, and a server does not lend it out. English averages four
// characters a token, digits, capitals and punctuation can be one each, and other scripts reach one token
// for every two bytes. These estimates err on the high side of that.

const LAST_SINGLE_UNIT = 0xffff;

function tokensOf(code: number): number {
  if (code < 0x80) return code === 0x20 || (code >= 0x61 && code <= 0x7a) ? 0.3 : 1;
  return code < 0x800 ? 1 : code <= LAST_SINGLE_UNIT ? 1.5 : 3;
}

export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.codePointAt(index) as number;
    tokens += tokensOf(code);
    if (code > LAST_SINGLE_UNIT) index++;
  }
  return Math.ceil(tokens);
}

const ELLIPSIS = '…';

/** The start of a text, within an estimated number of tokens. */
export function cutToTokens(text: string, tokens: number): string {
  if (estimateTokens(text) <= tokens) return text;
  let room = tokens - estimateTokens(ELLIPSIS);
  let length = 0;
  for (const character of text) {
    room -= tokensOf(character.codePointAt(0) as number);
    if (room < 0) break;
    length += character.length;
  }
  return length > 0 ? text.slice(0, length) + ELLIPSIS : '';
}
