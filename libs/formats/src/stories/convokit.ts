import { Fault, type TextFile } from '@mien/faults';
import { basename } from 'pathe';
import { parseEmbeddedJson } from '../json/embedded-json';
import { isEntry, textAt, valueAt, type Entry } from '../json/entry';
import { Draft, tidy } from './draft';
import { readEpisodeCode } from './numbering';
import { RowReader, textOf, type Row } from './rows';

interface Utterance {
  id: string;
  replyTo: string | undefined;
  time: unknown;
  row: Row;
}

/** ConvoKit fixes these names. Before its version 2.3, speakers were users. */
export const CONVOKIT_SIDE_FILES = [
  'speakers.json',
  'users.json',
  'conversations.json',
  'corpus.json',
  'index.json',
];

export function isUtterance(entry: Entry): boolean {
  const hasAny = (...keys: string[]): boolean => keys.some((key) => key in entry);
  return (
    hasAny('id') &&
    hasAny('text') &&
    hasAny('conversation_id', 'root') &&
    hasAny('reply-to', 'reply_to', 'meta')
  );
}

/** Making one takes a third as long as starting Node. */
let collator: Intl.Collator | undefined;

function naturalOrder(one: string, other: string): number {
  return (collator ??= new Intl.Collator('en', { numeric: true })).compare(one, other);
}

function compareTimes(one: unknown, other: unknown): number {
  return typeof one === 'number' && typeof other === 'number'
    ? one - other
    : naturalOrder(textOf(one), textOf(other));
}

function areTimed(utterances: (Utterance | undefined)[]): boolean {
  return utterances.every((utterance) => utterance?.time != null);
}

/** A file keeps no order: that of the film corpus lists each reply before what it answers. */
function inOrder(utterances: Utterance[]): Utterance[] {
  const timed = areTimed(utterances)
    ? utterances.toSorted((one, other) => compareTimes(one.time, other.time))
    : utterances;
  const waiting = new Map<string | undefined, Utterance>(
    timed.map((utterance) => [utterance.id, utterance]),
  );
  const placed = new Set<Utterance>();
  for (const utterance of timed) {
    const chain = [utterance];
    waiting.delete(utterance.id);
    for (let next = waiting.get(utterance.replyTo); next; next = waiting.get(next.replyTo)) {
      waiting.delete(next.id);
      chain.push(next);
    }
    for (const link of chain.reverse()) placed.add(link);
  }
  return [...placed];
}

/** Reads a corpus. Each conversation is a scene. */
export class ConvoKitReader {
  private readonly draft: Draft;
  private readonly conversations = new Map<string, Utterance[]>();
  private readonly sides = new Map<string, Entry>();
  private readonly named = new Set<string>();

  constructor(file: string, sideFiles: TextFile[]) {
    this.draft = new Draft(file, 'convokit');
    for (const { name, text } of sideFiles) {
      const value = parseEmbeddedJson(text);
      if (!isEntry(value)) throw new Fault('BAD_USER_INPUT', `${name}: expected one JSON object.`);
      this.sides.set(basename(name, '.json').replace('users', 'speakers'), value);
    }
    const corpus = this.sides.get('corpus');
    this.draft.title = textAt(corpus, 'name') ?? textAt(corpus, 'title');
    for (const id of Object.keys(this.sides.get('speakers') ?? {})) {
      const meta = this.metaOf('speakers', id);
      const name = tidy(textAt(meta, 'character_name') ?? textAt(meta, 'name') ?? '');
      if (!name) continue;
      this.named.add(id);
      this.draft.roles.push({ id, names: [name], gender: textAt(meta, 'gender') });
    }
  }

  read(entry: Entry, line: number): void {
    if (!('speaker' in entry || 'user' in entry))
      throw new Fault(
        'BAD_USER_INPUT',
        `${this.draft.at(line)}: no speakers: the utterance has no "speaker".`,
      );
    const scene = textOf(entry.conversation_id ?? entry.root ?? entry.id);
    const about = (key: string): unknown =>
      valueAt(entry, 'meta', key) ?? valueAt(this.metaOf('conversations', scene), key);
    const given = entry.speaker ?? entry.user;
    const speaker = textOf(valueAt(given, 'id') ?? given);
    const code = readEpisodeCode(scene);
    const film = about('movie_name') ?? about('movie_id') ?? about('movie_idx');
    const row: Row = {
      line,
      speaker,
      speakerId: this.named.has(speaker) ? speaker : undefined,
      text: about('transcript_with_note') || entry.text,
      season: about('season') ?? code?.season,
      episode: about('episode') ?? code?.number ?? film,
      episodeTitle: about('episode_title') ?? about('movie_name'),
    };
    const utterances = this.conversations.get(scene) ?? [];
    const replyTo = textOf(entry['reply-to'] ?? entry.reply_to) || undefined;
    utterances.push({ id: textOf(entry.id), replyTo, time: entry.timestamp, row });
    this.conversations.set(scene, utterances);
  }

  finish(): Draft {
    const scenes = [...this.conversations].map(([id, all]) => ({ id, utterances: inOrder(all) }));
    if (scenes.every(({ id }) => readEpisodeCode(id) ?? /^\D{0,3}\d+$/.test(id)))
      scenes.sort((one, other) => naturalOrder(one.id, other.id));
    const rows = new RowReader(this.draft);
    for (const { utterances } of scenes) {
      this.draft.endScene();
      for (const { row } of utterances) rows.read(row);
    }
    return rows.finish();
  }

  /** Since version 2.4 the metadata is wrapped, beside a list of vectors. */
  private metaOf(side: string, id: string): unknown {
    const entry = valueAt(this.sides.get(side), id);
    return valueAt(entry, 'meta') ?? entry;
  }
}
