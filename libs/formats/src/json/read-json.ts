import { Fault } from '@mien/faults';
import { joinBytes } from '../join-bytes';
import { parseEmbeddedJson } from './embedded-json';
import type { JsonPiece } from './json-piece';
import type { LogSource } from './log-source';
import type { PieceParser } from './piece-parser';

const BYTES_AT_ONCE = 64 * 1024;

/** A longer line is parsed as it arrives, which is slower but needs little memory. */
const MAX_HELD_LINE = 4 * 2 ** 20;
/** In haste, that holds for a longer line or document than this. */
const MAX_HELD_IN_HASTE = 32 * 2 ** 20;

interface ReadOptions {
  /** Top-level keys whose arrays may be too long to hold. Their items come before their holder. */
  lists: readonly string[];
  onNotice: (notice: string) => void;
  /** Takes more memory to be several times quicker, and puts all of a document on line 1. */
  inHaste?: boolean;
}

/** Cuts text, given a line or part of a line at a time, into pieces. */
class PieceReader {
  readonly pieces: JsonPiece[] = [];
  private layout: 'unknown' | 'lines' | 'document' = 'unknown';
  private parser: PieceParser | undefined;
  private held = '';
  private line = 1;
  private lastLineWithText = 0;
  private halfLine: number | undefined;

  constructor(
    private readonly name: string,
    private readonly options: ReadOptions,
  ) {}

  /** False means that the text is held until `startParser` is called. */
  append(text: string): boolean {
    if (/\S/.test(text)) {
      if (this.halfLine !== undefined) throw this.notJson(this.halfLine);
      this.lastLineWithText = this.line;
    }
    if (this.parser) {
      if (!this.parser.write(text, this.line)) throw this.notJson(this.line);
      return true;
    }
    this.held += text;
    return this.held.length <= (this.options.inHaste ? MAX_HELD_IN_HASTE : MAX_HELD_LINE);
  }

  /** False means that the line may begin a document: call `startParser`, then this again. */
  endLine(hasLineFeed: boolean): boolean {
    if (this.parser) this.endParsedLine(this.parser);
    else if (this.lastLineWithText === this.line && !this.endHeldLine(hasLineFeed)) return false;
    this.held = '';
    this.line += 1;
    return true;
  }

  /** The parser is loaded on demand, because JSON Lines seldom need it. */
  async startParser(): Promise<void> {
    const { createPieceParser } = await import('./piece-parser');
    this.parser = createPieceParser(this.name, this.options.lists, (piece) => this.add(piece));
    for (let start = 0; start < this.held.length; start += BYTES_AT_ONCE) {
      this.append(this.held.slice(start, start + BYTES_AT_ONCE));
    }
    this.held = '';
  }

  addWhole(value: unknown): void {
    if (!Array.isArray(value)) return this.add({ value, line: this.line });
    for (const item of value) this.add({ value: item, line: this.line });
  }

  end(): void {
    if (this.lastLineWithText === 0) {
      throw new Fault('BAD_USER_INPUT', `${this.name}: the file is empty`);
    }
    if (this.halfLine !== undefined) {
      this.options.onNotice(`${this.at(this.halfLine)}: skipped the last line, which is cut off`);
    } else if (this.parser?.isBetweenValues() === false) {
      throw new Fault(
        'BAD_USER_INPUT',
        `${this.at(this.lastLineWithText)}: the JSON document is cut off`,
      );
    }
  }

  private endParsedLine(parser: PieceParser): void {
    if (this.layout === 'document') return;
    if (parser.isBetweenValues()) {
      this.layout = 'lines';
      this.parser = undefined;
    } else if (this.layout === 'lines') this.halfLine ??= this.line;
    else this.layout = 'document';
  }

  private endHeldLine(hasLineFeed: boolean): boolean {
    const value = parseEmbeddedJson(this.held);
    if (value !== undefined) {
      this.layout = 'lines';
      this.addWhole(value);
      return true;
    }
    if (this.layout === 'unknown') return false;

    const text = this.held.trim();
    const wasWrittenInFull = hasLineFeed && text.endsWith('}');
    if (!text.startsWith('{') || wasWrittenInFull) throw this.notJson(this.line);
    this.halfLine = this.line;
    return true;
  }

  /** Empties the lists of a value that was parsed whole, so that both routes give the same. */
  private add(piece: JsonPiece): void {
    for (const list of piece.list === undefined ? this.options.lists : []) {
      const items = (piece.value as Record<string, unknown> | null)?.[list];
      if (!Array.isArray(items)) continue;
      for (const value of items.splice(0)) this.pieces.push({ value, line: piece.line, list });
    }
    this.pieces.push(piece);
  }

  private at(line: number): string {
    return `${this.name}, line ${line}`;
  }

  private notJson(line: number): Fault {
    return new Fault(
      'BAD_USER_INPUT',
      `${this.at(line)}: not valid JSON; expected JSON Lines or a JSON document, in UTF-8`,
    );
  }
}

/** The value of a file that opens with a bracket on a line of its own, if it is short and sound. */
async function readIndented(source: LogSource): Promise<unknown> {
  const decoder = new TextDecoder();
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of source.bytes()) {
    if (length === 0 && !/^\s*[[{]\s*\n/.test(decoder.decode(chunk.subarray(0, 16))))
      return undefined;
    if ((length += chunk.length) > MAX_HELD_IN_HASTE) return undefined;
    chunks.push(chunk);
  }
  return parseEmbeddedJson(decoder.decode(joinBytes(chunks)));
}

/**
 * Reads JSON Lines or a JSON document in bounded memory, yielding batches of pieces in file order.
 * A file is a document when its first line is not a whole JSON value.
 */
export async function* readJson(
  source: LogSource,
  options: ReadOptions,
): AsyncGenerator<JsonPiece[]> {
  const reader = new PieceReader(source.name, options);
  const document = options.inHaste ? await readIndented(source) : undefined;
  if (document !== undefined) {
    reader.addWhole(document);
    return yield reader.pieces;
  }
  const decoder = new TextDecoder();

  async function endFirstLine(): Promise<void> {
    await reader.startParser();
    reader.endLine(true);
  }

  for await (const chunk of source.bytes()) {
    for (let start = 0; start < chunk.length; start += BYTES_AT_ONCE) {
      const bytes = chunk.subarray(start, start + BYTES_AT_ONCE);
      let startsLine = false;
      for (const text of decoder.decode(bytes, { stream: true }).split('\n')) {
        if (startsLine && !reader.endLine(true)) await endFirstLine();
        if (!reader.append(text)) await reader.startParser();
        startsLine = true;
      }
      yield reader.pieces.splice(0);
    }
  }
  if (!reader.endLine(false)) await endFirstLine();
  reader.end();
  yield reader.pieces;
}
