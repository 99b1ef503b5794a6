import { estimateTokens } from '@mien/psyche';
import {
  evidenceNeeded,
  MAX_SENTENCE_LENGTH,
  openFields,
  readRelationship,
  RESISTANCE_OF,
  TEXT_FIELDS,
  textOf,
  type Archived,
  type Hearing,
  type OpenField,
  type Portrait,
  type Proposal,
  type RelationshipInput,
  type Tracks,
} from '@mien/story';
import { z } from 'zod';
import { lineField, listField, wordField } from '../analyst/answer-fields';
import { answerFormat } from '../analyst/answer-format';
import { linesWithin, quote, section } from '../analyst/prompt-data';
import { questionOf, roomFor, type Question } from '../analyst/question';
import { listEvidence, type EvidenceList } from './evidence-list';
import { isGroundedTie } from './grounding';
import {
  citationsField,
  DATA_ONLY,
  othersThan,
  relationshipFields,
  relationshipOf,
  VALUE_LENGTH,
} from './story-fields';

const changeSchema = z.object({
  field: wordField(TEXT_FIELDS),
  evidence: citationsField,
  merge: wordField(['incremental', 'replacement'], 'incremental'),
  value: lineField(VALUE_LENGTH, { optional: true }),
});

const PROPOSAL = answerFormat('proposal', {
  changes: listField(changeSchema, 4, { optional: false }).describe(
    'The value is the whole new text. Incremental keeps the old text and adds to it. Replacement is only for an old text that has become false.',
  ),
  relationships: listField(
    z.object({ ...relationshipFields, evidence: citationsField }),
    4,
  ).describe(
    'Only people who are new or whose role has changed. The role is what they are to the character.',
  ),
  backstory: lineField(MAX_SENTENCE_LENGTH, { optional: true }).describe(
    'One sentence on what brought the changes about, or empty.',
  ),
});

const INSTRUCTIONS = `An episode has ended. You say whether numbered evidence shows a lasting change in a character's profile.
${DATA_ONLY}
Cite by number all the evidence that supports a change. Evidence marked "used" counts only for personality, speaking_style and behavioral_tendencies. A mood or a single slip changes nothing. Mostly the lists stay empty.
${PROPOSAL.outline}`;

const SHARES = { fields: 0.4, ripe: 0.1 };

/** One entry for each episode, a high one if there is one, newest first. */
function spread(evidence: Archived[]): Archived[] {
  const byEpisode = new Map<number, Archived>();
  for (const entry of evidence.toReversed())
    if (byEpisode.get(entry.episode)?.significance !== 'high') byEpisode.set(entry.episode, entry);
  return [...byEpisode.values()];
}

/** A slow field's whole arc is shown before other entries, or its gate could never be passed. */
function mostWantedFirst({ parameters, tracks, episode }: Hearing, arcs: OpenField[]): Archived[] {
  const longest = Math.max(parameters.coreEpisodes, parameters.moderateEpisodes);
  return [
    ...tracks.recent.filter((entry) => entry.episode === episode),
    ...arcs.flatMap(({ evidence }) => [
      ...spread(evidence).slice(0, longest),
      ...evidence
        .filter(({ significance }) => significance === 'high')
        .slice(-parameters.coreHighEntries),
    ]),
    ...tracks.recent.filter(({ significance }) => significance === 'medium').reverse(),
    ...tracks.recent.toReversed(),
    ...tracks.lifetime.toReversed(),
  ];
}

/** The gates hold a couple to its evidence. A family role is never dropped, so it is held to it here. */
function isInventedKin(given: RelationshipInput, name: string, cited: Archived[]): boolean {
  const lines = cited.map(({ text }) => text);
  return (
    readRelationship(given, 0).kin !== null && !isGroundedTie(given, { name, lines, own: lines })
  );
}

function readProposals(
  text: string,
  name: string,
  { recent }: Tracks,
  { idsOf }: EvidenceList,
): Proposal[] {
  const { backstory: event, ...answer } = PROPOSAL.read(text);
  const changes = [...new Map(answer.changes.map((one) => [JSON.stringify(one), one])).values()];
  const relationships = othersThan(name, answer.relationships);
  const proposals = changes.map(({ evidence, ...change }): Proposal => ({
    ...change,
    citations: idsOf(evidence),
    event,
  }));
  const citations = idsOf(relationships.flatMap(({ evidence }) => evidence));
  const cited = recent.filter(({ id }) => citations.includes(id));
  const entries = relationships
    .map(relationshipOf)
    .filter((one) => !isInventedKin(one, name, cited));
  if (entries.length === 0) return proposals;
  return [
    ...proposals,
    { field: 'relationships', merge: 'incremental', relationships: entries, citations, event },
  ];
}

export function proposalQuestion(
  { name, persona }: Portrait,
  hearing: Hearing,
  contextTokens: number,
): Question<Proposal[]> {
  const { parameters, tracks, episode } = hearing;
  const room = roomFor(INSTRUCTIONS, contextTokens);
  const open = openFields(parameters, persona, tracks, episode);
  const arcs = open.filter(({ field, ripe }) => ripe && RESISTANCE_OF[field] !== 'low');

  const titles = open.map(({ field }) => `${field} (needs ${evidenceNeeded(parameters, field)}): `);
  const each = (room * SHARES.fields) / Math.max(1, open.length);
  const fields = open.map(
    ({ field }, index) => titles[index] + quote(textOf(persona, field), each),
  );
  const lead = [
    section('Character', [quote(name, 60)]),
    section('Fields that may change', fields),
    '',
  ].join('\n\n');
  const ripeTitle = 'Fields whose evidence has reached its gate, and should change if it agrees';
  const frame = `${lead}${section('Evidence', [])}\n\n${section(ripeTitle, [])}`;
  const list = listEvidence(
    mostWantedFirst(hearing, arcs),
    room * (1 - SHARES.ripe) - estimateTokens(frame),
  );
  const ripe = open
    .filter((field) => field.ripe)
    .sort((one, other) => Number(arcs.includes(other)) - Number(arcs.includes(one)))
    .map(({ field, evidence }) => {
      const numbers = evidence.flatMap((entry) => list.numberOf(entry) ?? []);
      return `${field}: ${numbers.slice(-2 * parameters.coreEpisodes).join(' ')}`;
    });

  const data = [
    lead + section('Evidence', list.lines),
    section(ripeTitle, linesWithin(ripe, room * SHARES.ripe)),
  ].join('\n\n');
  return questionOf(PROPOSAL, { system: INSTRUCTIONS, data }, contextTokens, (text) =>
    readProposals(text, name, tracks, list),
  );
}
