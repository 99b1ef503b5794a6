import { Fault } from '@mien/faults';

/** One character for each byte, as `btoa` takes them. */
export function latin1Of(bytes: Uint8Array): string {
  return new TextDecoder('utf-16le').decode(new Uint16Array(bytes));
}

export function fromLatin1(text: string): Uint8Array {
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(latin1Of(bytes));
}

export function fromBase64(text: string, what: string): Uint8Array {
  try {
    return fromLatin1(atob(text));
  } catch {
    throw new Fault('BAD_USER_INPUT', `${what} is not valid base64.`);
  }
}

/** Raster images only: SVG and HTML can carry scripts. */
const SIGNATURES = Object.entries({
  // eslint-disable-next-line no-control-regex -- as the PNG specification has it
  png: /^\x89PNG\r\n\x1a\n/,
  jpeg: /^\xff\xd8\xff/,
  gif: /^GIF8[79]a/,
  webp: /^RIFF.{4}WEBP/s,
  avif: /^.{4}ftypavi[fs]/s,
});

export function imageTypeOf(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
}

/** A CHARX is a zip, before which a JPEG may stand. */
export function containerOf(bytes: Uint8Array): 'png' | 'charx' | undefined {
  const type = imageTypeOf(bytes);
  if (type === 'png') return 'png';
  const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
  return isZip || type === 'jpeg' ? 'charx' : undefined;
}
