/** An exchange. The front of a sent chat and the greeting of a known one are lines with no text. */
export interface Line {
  text?: string;
  reply: string | null;
}

export type Pair = [sent: number, known: number];

interface Run {
  pair: Pair;
  score: number;
  before?: Run;
}

const SAME_TEXT = 3;
const SAME_REPLY = 2;
const GAP = 0.25;

function likeness(sent: Line, known: Line): number {
  const sameReply = sent.reply === known.reply;
  if (sent.text === undefined) return sameReply && sent.reply !== null ? SAME_REPLY : 0;
  if (sent.text === known.text) return SAME_TEXT + (sameReply ? SAME_REPLY : 0);
  return sameReply && sent.reply !== null && known.text !== undefined ? SAME_REPLY : 0;
}

/** A run's score after the gap from its end to a place. */
function reach(run: Run | undefined, row: number, column: number): number {
  return run ? run.score - GAP * (row - run.pair[0] + column - run.pair[1]) : -Infinity;
}

/** For each text and reply, the first and the last line that has it. */
function spansOf(lines: Line[]): Map<string | null | undefined, [first: number, last: number]> {
  const spans: ReturnType<typeof spansOf> = new Map();
  lines.forEach(({ text, reply }, index) => {
    for (const words of [text, reply])
      if (typeof words === 'string') spans.set(words, [spans.get(words)?.[0] ?? index, index]);
  });
  return spans;
}

/**
 * The run of pairs with the highest sum of likeness, less what its gaps and its two ends cost.
 * A row is read only from its first match to just past the furthest match so far, so a chat whose
 * lines differ from one another takes time in proportion to its length.
 */
export function bestRun(
  sent: Line[],
  known: Line[],
  cost: { ofStart(pair: Pair): number; ofEnd(known: number): number },
): { pairs: Pair[]; score: number } {
  const spans = spansOf(known);
  let best: { run?: Run; score: number } = { score: -Infinity };
  // For each column, the best run that ends in it or before it, in the rows so far.
  const above: (Run | undefined)[] = [];

  function runEndingAt(pair: Pair, weight: number, before: Run | undefined): Run {
    const continued = reach(before, pair[0] - 1, pair[1] - 1);
    const started = -cost.ofStart(pair);
    const run =
      continued >= started
        ? { pair, score: continued + weight, before }
        : { pair, score: started + weight };
    const score = run.score - cost.ofEnd(pair[1]);
    if (score > best.score) best = { run, score };
    return run;
  }

  sent.forEach((line, row) => {
    const matches = [...(spans.get(line.text) ?? []), ...(spans.get(line.reply) ?? [])];
    if (matches.length === 0) return;
    const first = Math.min(...matches);
    while (above.length <= Math.max(...matches) + 1) above.push(above.at(-1));

    let diagonal = above[first - 1];
    for (let column = first; column < above.length; column++) {
      const other = known[column];
      const weight = other ? likeness(line, other) : 0;
      let run = weight > 0 ? runEndingAt([row, column], weight, diagonal) : undefined;
      diagonal = above[column];
      for (const rival of [diagonal, above[column - 1]])
        if (reach(rival, row, column) > reach(run, row, column)) run = rival;
      above[column] = run;
    }
  });

  const pairs: Pair[] = [];
  for (let { run } = best; run; run = run.before) pairs.push(run.pair);
  return { pairs: pairs.reverse(), score: best.score };
}
