import { Fault } from '@mien/faults';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { parseEmbeddedJson } from '../json/embedded-json';
import { isEntry } from '../json/entry';
import { unwrapJson } from '../json/unwrap-json';
import { CARD_LIMITS, checkCount } from './limits';

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Fault('BAD_USER_INPUT', 'the text is not UTF-8. Save it as UTF-8.');
  }
}

function tooDeep(): Fault {
  return new Fault('LIMIT_EXCEEDED', `the JSON is nested more than ${CARD_LIMITS.nesting} deep.`);
}

function checkSize(documents: unknown[]): void {
  let values = 0;
  const visit = (value: unknown, depth: number): void => {
    checkCount('or more values in the JSON', ++values, CARD_LIMITS.values);
    if (typeof value !== 'object' || value === null) return;
    if (depth > CARD_LIMITS.nesting) throw tooDeep();
    for (const inner of Object.values(value)) visit(inner, depth + 1);
  };
  visit(documents, 0);
}

/** For what a person has edited: comments and trailing commas pass, and a fault names its line. */
function parseEdited(text: string, firstLine: number): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true });
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
  const [first] = errors;
  if (!first) return value;
  const line = firstLine + text.slice(0, first.offset).split('\n').length - 1;
  const cause = errors.some(({ offset }) => offset >= text.trimEnd().length)
    ? 'it may be cut off'
    : printParseErrorCode(first.error);
  throw new Fault('BAD_USER_INPUT', `line ${line} is not valid JSON (${cause}).`);
}

/** The one JSON value of a file, or that of each of its lines. */
export function readDocuments(bytes: Uint8Array): unknown[] {
  const text = unwrapJson(decode(bytes));
  if (!text.trim()) throw new Fault('BAD_USER_INPUT', 'the file is empty.');
  const whole = parseEmbeddedJson(text);
  const lines = whole === undefined ? text.split(/\r\n?|\n/) : [];
  checkCount('lines', lines.length, 10 * CARD_LIMITS.items);
  const documents = isEntry(parseEmbeddedJson(lines.find((line) => line.trim()) ?? ''))
    ? lines.flatMap((line, index) =>
        line.trim() ? [parseEmbeddedJson(line) ?? parseEdited(line, index + 1)] : [],
      )
    : // Letta has written its JSON as one JSON string.
      [typeof whole === 'string' ? parseEmbeddedJson(whole) : (whole ?? parseEdited(text, 1))];
  checkSize(documents);
  return documents.flat();
}
