export interface LogSource {
  /** Names the file in errors and notices. */
  name: string;
  /** May be called more than once; each call starts from the first byte. */
  bytes: () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}
