import { percent } from '@mien/faults';
import { createLocalPerceiver, packNetwork } from '@mien/models';
import { rename, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { SuiteOptions, SuiteResult } from '../suite';
import { readGoEmotions } from './emotion-data';
import { fitNetworks } from './fit-networks';
import { withMoods } from './plain-psyche';
import { scoreSigns } from './sign-score';
import { withEmbedder } from './with-embedder';

/** A trial fit leaves out one training row in this many. Settings are chosen by its score on them. */
const VALIDATION_EVERY = 10;

const CREDIT =
  'Fitted on GoEmotions (Demszky et al., ACL 2020; labelled by its raters; CC BY 4.0, ' +
  'https://creativecommons.org/licenses/by/4.0/) and on model-written sentences.';

/** Fits the local perceiver and replaces its weights. The next build takes them up. */
export function run(options: SuiteOptions): Promise<SuiteResult> {
  return withEmbedder(options, async ({ folder, embedder, embed }) => {
    const rows = await embed(await readGoEmotions(folder, 'train'));
    const networks = Object.entries(await fitNetworks(rows, embed));
    const packed = Object.fromEntries(
      networks.map(([name, network]) => [name, packNetwork(network)]),
    );
    const weights = { credit: CREDIT, embedder: embedder.model, ...packed };
    const file = createRequire(import.meta.url).resolve('#seeds/perceiver/weights.generated.json');
    await writeFile(`${file}.part`, `${JSON.stringify(weights, null, 2)}\n`);
    await rename(`${file}.part`, file);
    options.progress(`Wrote ${file}`);

    const trial = await fitNetworks(
      rows.filter((_, index) => index % VALIDATION_EVERY !== 0),
      embed,
    );
    const left = rows.filter((_, index) => index % VALIDATION_EVERY === 0);
    const read = await withMoods(createLocalPerceiver(embedder, trial), left);
    const score = scoreSigns(read.map((row) => ({ ...row, valence: row.mood.valence })));
    return {
      json: { ...score },
      text:
        `On the training rows left out of a trial fit, the sign is right for ` +
        `${percent(score.right, 1)}, and ${percent(score.missed, 1)} of sorrow is missed.`,
    };
  });
}
