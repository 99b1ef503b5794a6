import { Fault } from '@mien/faults';
import { isEntry, type Entry } from '../json/entry';
import { describeLack, findColumns, type Columns } from './columns';
import { Draft, tidy } from './draft';
import { RowReader, type Row } from './rows';

/** Lists that hold the next level of a nested story, and the field that their items are counted in. */
const LEVELS: Record<string, 'season' | 'episode' | 'scene' | undefined> = {
  seasons: 'season',
  episodes: 'episode',
  acts: 'episode',
  chapters: 'episode',
  scenes: 'scene',
  lines: undefined,
  utterances: undefined,
  dialogue: undefined,
  turns: undefined,
  speeches: undefined,
};

const MAX_LEVELS = 5;

function levelBelow(entry: Entry): string | undefined {
  return Object.keys(LEVELS).find((key) => Array.isArray(entry[key]) && entry[key].some(isEntry));
}

/** Speakers and texts are words, which tells `"line": 12` from `"line": "Hello"`. */
function columnsOf(entry: Entry): Columns {
  const keys = Object.keys(entry).filter((key) => !isEntry(entry[key]));
  const { text } = findColumns(keys.filter((key) => typeof entry[key] !== 'number'));
  return { ...findColumns(keys), text };
}

/**
 * Whether an object looks like a line of a story, or holds such lines. A role and a content are
 * what every message to a model has, so they do not count.
 */
export function isStoryEntry(entry: Entry, depth = 0): boolean {
  const below = levelBelow(entry);
  if (below && depth < MAX_LEVELS)
    return (entry[below] as unknown[]).some(
      (item) => isEntry(item) && isStoryEntry(item, depth + 1),
    );
  const { speaker, text, season, episode, scene } = columnsOf(entry);
  if (/^(speaker|character)/i.test(speaker ?? '')) return true;
  if (!text || /^(content|message)$/i.test(text))
    return Boolean(text && speaker && (episode ?? scene));
  return Boolean(speaker ?? season ?? episode ?? scene);
}

/** Reads objects that are lines, or that hold seasons, episodes, scenes or lines. */
export class JsonRowReader {
  private readonly draft: Draft;
  private readonly rows: RowReader;
  private readonly columns = new Map<string, Columns>();
  private first: { line: number; keys: string[] } | undefined;
  private readonly found: Columns = {};

  constructor(file: string) {
    this.draft = new Draft(file, 'json');
    this.rows = new RowReader(this.draft);
  }

  read(entry: Entry, line: number): void {
    const { title } = entry;
    const below = levelBelow(entry);
    const isWhole = below
      ? !columnsOf(entry).episode && LEVELS[below]
      : Object.keys(entry).length === 1;
    if (isWhole && typeof title === 'string') this.draft.title ??= tidy(title);
    this.descend(isWhole ? { ...entry, title: undefined } : entry, { line }, 0);
  }

  finish(): Draft {
    const { draft, first, found } = this;
    if (!first || (found.speaker && found.text)) return this.rows.finish();
    throw new Fault(
      'BAD_USER_INPUT',
      `${draft.at(first.line)}: ${describeLack(found, first.keys, 'key')}`,
    );
  }

  private descend(entry: Entry, above: Row, depth: number): void {
    const below = depth < MAX_LEVELS ? levelBelow(entry) : undefined;
    const columns = this.columnsFor(entry);
    const given = Object.entries(columns).map(([field, key]) => [field, key && entry[key]]);
    const row: Row = {
      ...above,
      ...Object.fromEntries(given.filter(([, value]) => value != null)),
    };
    if (!below) {
      this.first ??= { line: row.line, keys: Object.keys(entry) };
      this.found.speaker ??= columns.speaker;
      this.found.text ??= columns.text;
      this.rows.read(row);
      return;
    }
    const level = LEVELS[below];
    const { line, season, episode, act, scene } = row;
    // The title of what holds lines is the scene's, unless that is an episode with no scenes.
    const isScene = !level && (scene !== undefined || episode === undefined);
    const titles = isScene
      ? { episodeTitle: above.episodeTitle, sceneTitle: entry.title ?? row.sceneTitle }
      : { episodeTitle: level === 'episode' || level === 'season' ? undefined : row.episodeTitle };
    if (!level) this.draft.endScene();
    for (const [index, item] of (entry[below] as unknown[]).filter(isEntry).entries()) {
      const position = level && { [level]: index + 1 };
      this.descend(item, { line, season, episode, act, scene, ...titles, ...position }, depth + 1);
    }
  }

  private columnsFor(entry: Entry): Columns {
    const shape = Object.entries(entry)
      .map(([key, value]) => `${key}:${typeof value}`)
      .join();
    const columns = this.columns.get(shape) ?? columnsOf(entry);
    this.columns.set(shape, columns);
    return columns;
  }
}
