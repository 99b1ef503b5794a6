import { directionLine, Draft, hasSpeech, tidy, type DraftLine, type Role } from './draft';
import { splitDirections, unbracket } from './inline-directions';
import { pastLimit, STORY_LIMITS } from './limits';
import { readHeading, type Heading } from './script-headings';
import { isScript } from './is-script';
import { findLabels, type Label } from './script-labels';

const CAST_HEADING = /^[#*_\s]*(cast( of characters)?|characters|dramatis person(ae|æ))[*_\s:.]*$/i;

/** The lines of a title page. Further in, an Author may well be a character. */
const CREDIT =
  /^(title|author|(\w+ )?by|credits?|source|(\w+ ){0,2}(air)?date|language|translator|copyright|contact|notes?|setting|time|place) ?:/i;

function readRole({ name, aside = '', rest }: Label): Role {
  const others = aside.replace(/^(aka|a\.k\.a\.|also|alias) /i, '').split(/[,;/]| or /);
  return {
    names: [name, ...others.map(tidy).filter(Boolean)],
    description: tidy(rest) || undefined,
  };
}

class ScriptReader {
  readonly draft: Draft;
  private hasSpoken = false;
  private season: number | undefined;
  /** The speech or direction that the next line may continue. */
  private open: { label?: Label; parts: string[] } | undefined;
  private cast: 'ahead' | 'begun' | undefined;

  constructor(
    file: string,
    /** Where a script has episodes, its acts only part scenes. */
    private readonly unit: 'episode' | 'act',
  ) {
    this.draft = new Draft(file, 'script');
  }

  read(text: string, line: number, heading?: Heading, label?: Label): void {
    const isOpening = !this.hasSpoken;
    if (isOpening && CAST_HEADING.test(text)) this.cast = 'ahead';
    else if (heading) this.readHeading(heading, line, isOpening && text.startsWith('# '));
    else if (!text) this.endParagraph();
    else if (this.cast) {
      this.cast = 'begun';
      if (label) this.draft.roles.push(readRole(label));
    } else if (isOpening && CREDIT.test(text)) {
      if (/^title/i.test(text)) this.draft.title = tidy(text.slice(text.indexOf(':') + 1));
    } else if (label) {
      this.close();
      this.hasSpoken = true;
      this.open = { label, parts: [label.rest] };
    } else this.readUnlabelled(text, isOpening && this.draft.episodes.length === 0 && !this.open);
  }

  finish(): Draft {
    this.close();
    return this.draft;
  }

  private readUnlabelled(text: string, isFirst: boolean): void {
    const isBracketed =
      /^[*_]{0,2}[[(（]/.test(text) && !splitDirections(text.replace(/[*_.]/g, '')).text;
    if (isFirst && !this.draft.title && text.length <= 100 && !/^[[(]/.test(text)) {
      this.draft.title = text.replace(/^[*_]+|[*_]+$/g, '');
      return;
    }
    if (isBracketed && this.open?.label?.isCue) {
      this.open.parts.push(`[${unbracket(text)}]`);
      return;
    }
    if (isBracketed && this.hasWords()) this.close();
    (this.open ??= { parts: [] }).parts.push(text);
    if (isBracketed && !this.open.label) this.close();
  }

  private hasWords(): boolean {
    return this.open?.parts.some((part) => part.trim()) ?? false;
  }

  private endParagraph(): void {
    if (this.cast === 'begun') this.cast = undefined;
    if (this.hasWords()) this.close();
  }

  private readHeading(heading: Heading, line: number, mayBeTitle: boolean): void {
    this.close();
    this.cast = undefined;
    const { draft, unit } = this;
    const { season = this.season, isScene, title, [unit]: number } = heading;
    this.season = season;
    if (mayBeTitle && isScene && !draft.title && draft.episodes.length === 0) {
      draft.title = title;
      return;
    }
    const current = draft.episodes.at(-1);
    const isRepeated = isScene && current?.number === number && current?.season === season;
    if (number !== undefined && !isRepeated) {
      const named = unit === 'act' ? `Act ${number}` : undefined;
      const start = {
        where: draft.at(line),
        season,
        number,
        title: (isScene ? undefined : title) ?? named,
      };
      // A prologue joins the first episode.
      if (
        draft.episodes.length === 1 &&
        current?.number === undefined &&
        current?.scenes.some(hasSpeech)
      ) {
        Object.assign(current, start);
      } else draft.startEpisode(start);
    }
    draft.endScene();
    if (isScene) draft.startScene(title);
  }

  private close(): void {
    const { label, parts = [] } = this.open ?? {};
    this.open = undefined;
    const text = parts.join(' ');
    if (!label) {
      if (text) this.draft.add(directionLine(unbracket(text)));
      return;
    }
    const speech = splitDirections(text);
    if (label.aside) speech.directions.unshift(unbracket(`[${label.aside}]`));
    if (!speech.text && speech.directions.length === 0) return;
    const line: DraftLine = { who: [{ label: label.name }], ...speech };
    this.draft.add(line);
  }
}

/** Reads `NAME: line`. Nothing comes of a text that is no script. */
export function readScript(file: string, text: string): Draft | undefined {
  const rawLines = text.split('\n', STORY_LIMITS.scriptLines + 1);
  if (rawLines.length > STORY_LIMITS.scriptLines)
    throw pastLimit(file, STORY_LIMITS.scriptLines, 'lines of text');
  const lines = rawLines.map(tidy);
  const headings = lines.map(readHeading);
  const labels = findLabels(lines.map((line, index) => (headings[index] ? '' : line)));
  const hasEpisodes = headings.some((heading) => heading?.episode !== undefined);
  const reader = new ScriptReader(file, hasEpisodes ? 'episode' : 'act');
  for (const [index, line] of lines.entries())
    reader.read(line, index + 1, headings[index], labels[index]);
  const draft = reader.finish();
  return isScript(draft, lines) ? draft : undefined;
}
