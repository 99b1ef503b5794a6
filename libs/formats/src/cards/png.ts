import { Fault } from '@mien/faults';
import crc32 from 'crc-32';
import { joinBytes } from '../join-bytes';
import { fromBase64, fromLatin1, latin1Of, toBase64 } from './bytes';
import { CARD_LIMITS, checkCount } from './limits';

const SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;
const MAX_KEYWORD_LENGTH = 79;

const ASSET_KEYWORD = 'chara-ext-asset_:';
/** RisuAI once wrote it without the colon. */
const ASSET_PREFIX = /^chara-ext-asset_:?/;

interface Chunk {
  type: string;
  start: number;
  end: number;
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

function* chunksOf(png: Uint8Array): Generator<Chunk> {
  const view = viewOf(png);
  for (let start = SIGNATURE_BYTES; start + FRAME_BYTES <= png.length;) {
    const end = start + FRAME_BYTES + view.getUint32(start);
    if (end > png.length) break;
    const type = String.fromCharCode(...png.subarray(start + 4, start + 8));
    yield { type, start, end };
    if (type === 'IEND') return;
    start = end;
  }
  throw new Fault('BAD_USER_INPUT', 'the PNG is cut off.');
}

export interface PngContent {
  /** The card's JSON, if there is one. */
  json?: Uint8Array;
  files: Map<string, Uint8Array>;
  /** The picture, without the card and its files. */
  image: Uint8Array;
}

export function readPng(png: Uint8Array): PngContent {
  const cards = new Map<string, string>();
  const files = new Map<string, Uint8Array>();
  const kept: Uint8Array[] = [];
  let keptFrom = 0;
  for (const { type, start, end } of chunksOf(png)) {
    if (type === 'IEND') kept.push(png.subarray(keptFrom, end));
    if (type !== 'tEXt') continue;
    const data = png.subarray(start + 8, end - 4);
    const keyword = latin1Of(data.subarray(0, Math.max(0, data.indexOf(0))));
    const text = (): string => latin1Of(data.subarray(keyword.length + 1));
    if (/^(chara|ccv3)$/i.test(keyword)) {
      if (!cards.has(keyword.toLowerCase())) cards.set(keyword.toLowerCase(), text());
    } else if (ASSET_PREFIX.test(keyword)) {
      files.set(keyword.replace(ASSET_PREFIX, ''), fromBase64(text(), 'an asset in the PNG'));
    } else continue;
    checkCount('or more assets', kept.length, CARD_LIMITS.files);
    kept.push(png.subarray(keptFrom, start));
    keptFrom = end;
  }
  const card = cards.get('ccv3') ?? cards.get('chara');
  return {
    json: card === undefined ? undefined : fromBase64(card, 'the card in the PNG'),
    files,
    image: joinBytes(kept),
  };
}

function textChunk(keyword: string, content: Uint8Array): Uint8Array {
  const body = fromLatin1(`tEXt${keyword}\0${toBase64(content)}`);
  const chunk = new Uint8Array(body.length + 8);
  viewOf(chunk).setUint32(0, body.length - 4);
  chunk.set(body, 4);
  viewOf(chunk).setInt32(body.length + 4, crc32.buf(body));
  return chunk;
}

/** Whether a path can be part of a chunk's keyword, which is short and in Latin-1. */
export function fitsInPng(path: string): boolean {
  return /^[!-~]+$/.test(path) && (ASSET_KEYWORD + path).length <= MAX_KEYWORD_LENGTH;
}

/** The picture with these cards and files, in place of any that it had. */
export function writePng(
  picture: Uint8Array,
  cards: { chara: Uint8Array; ccv3: Uint8Array },
  files: Map<string, Uint8Array>,
): Uint8Array {
  const { image } = readPng(picture);
  return joinBytes([
    image.subarray(0, -FRAME_BYTES),
    ...Object.entries(cards).map(([keyword, json]) => textChunk(keyword, json)),
    ...[...files].map(([path, bytes]) => textChunk(ASSET_KEYWORD + path, bytes)),
    image.subarray(-FRAME_BYTES),
  ]);
}
