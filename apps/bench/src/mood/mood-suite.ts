import { percent } from '@mien/faults';
import { createLocalPerceiver, type LocalPerceiver } from '@mien/models';
import { beliefsFromDials, MIDDLE_DIALS } from '@mien/psyche';
import heldOut from '#seeds/perceiver/evaluation-held-out.json' with { type: 'json' };
import tuning from '#seeds/perceiver/evaluation-tuning.json' with { type: 'json' };
import vader from 'vader-sentiment';
import { figureTable, whole } from '../figure-table';
import type { SuiteOptions, SuiteResult } from '../suite';
import { latencyOf } from '../timing';
import { readEmoBank, readGoEmotions } from './emotion-data';
import { plainPsyche, withMoods } from './plain-psyche';
import { correlation, scoreSigns } from './sign-score';
import { withEmbedder } from './with-embedder';
import { judgeWritten, tally } from './written-evaluation';

const TARGET = { right: 0.89, missed: 0.1 };

function vaderValence(text: string): number {
  return vader.SentimentIntensityAnalyzer.polarity_scores(text).compound;
}

/** The median time of a call for a character with the four usual beliefs. */
async function medianMilliseconds(
  perceiver: LocalPerceiver,
  rows: { text: string; vector: Float32Array }[],
): Promise<number> {
  const psyche = plainPsyche({ beliefs: beliefsFromDials(MIDDLE_DIALS) });
  const times: number[] = [];
  for (const { text, vector } of rows) {
    const start = performance.now();
    await perceiver.perceive({ text, vector, characterName: 'Gregor', psyche });
    times.push(performance.now() - start);
  }
  return latencyOf(times).p50;
}

export function run(options: SuiteOptions): Promise<SuiteResult> {
  return withEmbedder(options, async ({ folder, embedder, embed }) => {
    const perceiver = createLocalPerceiver(embedder);
    const dev = await embed((await readGoEmotions(folder, 'dev')).slice(0, options.size));
    const comments = await withMoods(perceiver, dev);
    const bank = await embed((await readEmoBank(folder)).slice(0, options.size));
    const rated = await withMoods(perceiver, bank);

    const sided = comments.filter(({ sign }) => sign !== 0).length;
    const mien = {
      ...scoreSigns(comments.map((row) => ({ ...row, valence: row.mood.valence }))),
      valence: correlation(rated.map(({ mood, valence }) => [mood.valence, valence])),
      arousal: correlation(rated.map(({ mood, arousal }) => [mood.arousal, arousal])),
    };
    const peer = {
      // VADER has no word for many comments. Taking those as positive is its best guess.
      ...scoreSigns(comments.map((row) => ({ ...row, valence: vaderValence(row.text) || 1 }))),
      valence: correlation(rated.map(({ text, valence }) => [vaderValence(text), valence])),
    };
    const written = {
      heldOut: tally(await judgeWritten(perceiver, embedder, heldOut)),
      tuning: tally(await judgeWritten(perceiver, embedder, tuning)),
    };
    const milliseconds = await medianMilliseconds(perceiver, dev);

    const share = ({ cases = 0, right = 0 } = {}): string =>
      `${Math.round(right * cases)} of ${cases}`;
    const text = [
      figureTable(
        ['Measure', 'Mien', 'VADER'],
        [
          [
            `Sign of the valence right, on ${whole(sided)} GoEmotions rows`,
            percent(mien.right, 1),
            percent(peer.right, 1),
          ],
          [
            'Their sadness, grief and fear not read as negative',
            percent(mien.missed, 1),
            percent(peer.missed, 1),
          ],
          [
            `Correlation with valence, on ${whole(rated.length)} EmoBank sentences`,
            mien.valence.toFixed(2),
            peer.valence.toFixed(2),
          ],
          ['Correlation with their arousal', mien.arousal.toFixed(2), ''],
        ],
      ),
      figureTable(
        ['Model-written cases', 'Held out', 'Tuned on'],
        Object.keys(written.heldOut).map((check) => [
          check,
          share(written.heldOut[check]),
          share(written.tuning[check]),
        ]),
      ),
      `With the embedding given, the median call takes ${milliseconds.toFixed(1)} ms.`,
    ].join('\n');
    const missed = [
      ...(mien.right < TARGET.right
        ? [`The sign is right for under ${percent(TARGET.right)}.`]
        : []),
      ...(mien.missed > TARGET.missed
        ? [`Over ${percent(TARGET.missed)} of sorrow is missed.`]
        : []),
    ];
    const json = { rows: sided, mien, vader: peer, written, milliseconds };
    return { json, text, missed };
  });
}
