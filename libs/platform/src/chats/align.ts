// A chat app resends its whole history and says nothing of what the user did to it. This works that
// out by comparing the history with the turns that are known. Texts are only compared for equality.
import { bestRun, type Line, type Pair } from './best-run';

/** A user's message, and the reply that follows it. */
export interface Said {
  text: string;
  reply: string | null;
}

export interface SentChat {
  /** What the character says before the first message: a greeting, or a reply whose message was trimmed. */
  front: string | null;
  history: Said[];
  /** The message to answer. Null when the app asks for something else. */
  message: string | null;
}

export interface KnownTurn extends Said {
  step: number;
  /** Whether it took place elsewhere. */
  given: boolean;
}

export interface KnownChat {
  /** Absent when there are earlier turns than these. */
  opening?: { greeting: string | null };
  turns: KnownTurn[];
  /** Turns that were forgotten or undone. The app still has them, and they must not come back. */
  silenced: Said[];
}

/** An exchange of the sent history, by its index, and the turn that it is or was. */
export interface Placed {
  index: number;
  turn?: KnownTurn;
  /** Whether the app has another reply than the turn. */
  isSwiped?: boolean;
}

export interface Alignment {
  /** Whether the two have enough in common to be one chat. */
  fits: boolean;
  /** Of several chats that fit, the one with the highest is meant. */
  score: number;
  /** The exchanges that stand as they are, or with another reply. */
  standing: Placed[];
  /** The first turn that no longer stands. It and all after it are taken back. */
  replaces?: number;
  /** The exchanges to live through after that. */
  toLive: Placed[];
  /** How many turns at the end the app no longer has. */
  lost: number;
  /** The last turn, if the message is that turn's and only another reply is wanted. */
  swiped?: number;
}

/** Each of these only decides between readings that match equally much. */
const TRIMMED = 0.5;
const ANY_LOST = 1;
const EACH_LOST = 0.001;
/** An app that trims keeps at least this many exchanges. Before fewer, a single gap is a deletion. */
const TRIMMED_LENGTH = 3;

/** The indexes of the history without silenced turns. What was said again since is not silenced. */
function audible(history: Said[], { turns, silenced }: KnownChat): number[] {
  if (silenced.length === 0) return [...history.keys()];
  const keysOf = ({ text, reply }: Said): string[] => [text, JSON.stringify([text, reply])];
  const standing = new Set(turns.flatMap(keysOf));
  const barred = new Set(silenced.flatMap(keysOf).filter((key) => !standing.has(key)));
  return history.flatMap((said, index) =>
    keysOf(said).some((key) => barred.has(key)) ? [] : index,
  );
}

/** Reads a sent chat as a known one that was swiped, edited, cut, trimmed or carried on elsewhere. */
export function align(chat: KnownChat, { front, history, message }: SentChat): Alignment {
  const { opening, turns } = chat;
  const indexes = audible(history, chat);
  // Line 0 is the front or the greeting, so line n is `indexes[n - 1]` or `turns[n - 1]`.
  const sent: Line[] = [{ reply: front }, ...indexes.flatMap((index) => history[index] ?? [])];
  const known: Line[] = [{ reply: opening?.greeting ?? null }, ...turns];

  const retaken = turns.findLastIndex(({ text }) => text === message) + 1;
  const lostAfter = (line: number): number => turns.length - line - (retaken > line ? 1 : 0);
  const startsAlike = ([row, column]: Pair): boolean => opening !== undefined && row === column;
  const endCost = (line: number): number =>
    lostAfter(line) > 0 ? ANY_LOST + EACH_LOST * lostAfter(line) : 0;
  const run = bestRun(sent, known, {
    ofStart: (pair) => (startsAlike(pair) ? 0 : TRIMMED),
    // A greeting alone is common to all chats.
    ofEnd: (line) => (line === 0 ? Infinity : endCost(line)),
  });
  const pairs = run.pairs.filter(([, column]) => column > 0);
  const turnOf = new Map(pairs.map(([row, column]) => [row, turns[column - 1]]));
  const place = (from: number, to?: number): Placed[] =>
    indexes
      .map((index, line) => {
        const turn = turnOf.get(line + 1);
        return { index, turn, isSwiped: turn && turn.reply !== history[index]?.reply };
      })
      .slice(Math.max(0, from - 1), to === undefined ? to : Math.max(0, to - 1));

  const [first] = pairs;
  const last = pairs.at(-1);
  if (!first || !last) {
    const toLive = place(1);
    const opensAlike = opening?.greeting === front;
    const step = turns[0]?.step;
    if (opensAlike && toLive.length === 0 && turns.length === 1 && retaken === 1)
      return { fits: true, score: 0, standing: [], toLive, lost: 0, swiped: step };
    // All that the two have in common may be silenced.
    const fits = chat.silenced.some(
      ({ text, reply }) => text === history[0]?.text && reply === history[0].reply,
    );
    const replaced = fits && opensAlike ? { replaces: step, lost: lostAfter(0) } : { lost: 0 };
    return { fits, score: 0, standing: [], toLive, ...replaced };
  }

  // An app may keep made-up examples in front while it trims the history behind them.
  const firstSpoken = opening ? turns.findIndex(({ given }) => !given) + 1 : 0;
  const followsExamples = (column: number, [nextRow, nextColumn]: Pair): boolean =>
    column === firstSpoken && (nextColumn - column > 1 || sent.length - nextRow >= TRIMMED_LENGTH);
  // The greeting is the first thing that an app trims.
  const fromOpening = startsAlike(first) && (front === null || opening?.greeting === front);
  let [row, column] = fromOpening ? [1, 1] : first;
  for (const next of pairs) {
    const [nextRow, nextColumn] = next;
    if (nextRow !== row || (nextColumn !== column && !followsExamples(column, next))) break;
    // The oldest message of a trimmed history may be cut short.
    const mayDiffer = row === 0 || (row === 1 && nextColumn > 1);
    if (sent[row]?.text !== known[nextColumn]?.text && !mayDiffer) break;
    [row, column] = [row + 1, nextColumn + 1];
  }

  const toLive = place(row);
  const isSwipe = toLive.length === 0 && column === turns.length && retaken === column;
  const lost = lostAfter(last[1]);
  const whole = pairs.filter(([one, other]) => {
    const [line, turn] = [sent[one], known[other]];
    return line?.reply === turn?.reply && (line?.text ?? turn?.text) === turn?.text;
  }).length;
  const step = turns[column - 1]?.step;
  return {
    fits: startsAlike(first)
      ? whole > 0 || (lost === 0 && fromOpening && first[0] === 1)
      : whole > 1 || (whole === 1 && 2 * pairs.length >= indexes.length),
    score: run.score,
    standing: place(1, row),
    toLive,
    lost,
    ...(isSwipe ? { swiped: step } : { replaces: step }),
  };
}
