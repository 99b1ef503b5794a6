import { dot } from '@mien/lens';
import type {
  BeliefSense,
  Evidence,
  KnowledgeStatus,
  Perceived,
  Perception,
  Psyche,
} from '@mien/psyche';
import type { Embedder } from '../embedder';
import { bearingOf, isPrinciple } from './evidence';
import { notesOf } from './notes';
import { gistOf, reactionOf } from './reaction';
import { loadNetworks, readMessage, type Networks } from './reading';
import { readSentence, revelationOf } from './revelation';
import { createStatementReader } from './statements';
import { moodOf } from './user-mood';
import { sentencesOf, stemsOf, tokensOf } from './wording';

export interface LocalPerceiverInput {
  text: string;
  /** The embedding of `text`. */
  vector: Float32Array;
  characterName: string;
  psyche: Psyche;
}

export interface LocalPerceiver {
  /** Embeds only those statements and facts of the psyche that it has not met lately. */
  perceive(input: LocalPerceiverInput): Promise<Perceived>;
  readBelief(statement: string): Promise<BeliefSense>;
}

/** A hint adds nothing for one who suspects a fact already, or has been told it. */
const HEARD: KnowledgeStatus[] = ['suspects', 'denies', 'overwhelmed'];

/** Perceives English messages with no language model. The shipped networks load on first use. */
export function createLocalPerceiver(embedder: Embedder, given?: Networks): LocalPerceiver {
  let loading = given && Promise.resolve(given);
  const networks = (): Promise<Networks> => (loading ??= loadNetworks());
  const readStatement = createStatementReader(embedder, networks);

  async function knowledgeIn(
    { vector, characterName, psyche }: LocalPerceiverInput,
    texts: string[],
  ): Promise<Perception['knowledge']> {
    const unknown = Object.entries(psyche.knowledge).filter(([, { status }]) => status !== 'aware');
    if (unknown.length === 0) return [];
    const sentences = texts.map((text) => readSentence(text, characterName));
    const name = stemsOf(tokensOf(characterName));
    const proposals = unknown.map(async ([key, item]) => {
      const fact = await readStatement(item.fact);
      const status = revelationOf({ sentences, fact, name, similarity: dot(vector, fact.vector) });
      const isNews = status === 'aware' || !HEARD.includes(item.status);
      return status && isNews ? [{ key, status }] : [];
    });
    return (await Promise.all(proposals)).flat();
  }

  async function perceive(input: LocalPerceiverInput): Promise<Perceived> {
    const { text, vector, characterName, psyche } = input;
    const reading = readMessage(await networks(), text, vector, characterName);
    const gist = gistOf(reading, psyche.emotion.primary);
    const sentences = [...new Set(sentencesOf(text))];
    const onlyPrinciples = Object.values(psyche.beliefs).every(isPrinciple);
    const bearings = Object.entries(psyche.beliefs).map(
      async ([key, belief]): Promise<Evidence[]> => {
        const statement = await readStatement(belief.statement);
        const similarity = dot(vector, statement.vector);
        const bearing = bearingOf({ reading, gist, belief, statement, similarity, onlyPrinciples });
        return bearing ? [{ key, ...bearing }] : [];
      },
    );
    const [evidence, knowledge] = await Promise.all([
      Promise.all(bearings),
      knowledgeIn(input, sentences),
    ]);
    return {
      perception: {
        ...reactionOf(reading, gist),
        evidence: evidence.flat(),
        newBelief: null,
        knowledge,
        memories: [],
        notes: notesOf(sentences, gist.intent === 'disclosure'),
      },
      mood: moodOf(reading),
    };
  }

  return { perceive, readBelief: async (text) => ({ ...(await readStatement(text)).sense }) };
}
