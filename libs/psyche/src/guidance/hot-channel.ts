import type { Milestone } from '../beliefs/catastrophe';
import { heatOf, isAmbivalent, type Emotion } from '../feeling/emotion';
import type { Tone } from '../feeling/mood';
import { entryOf } from '../key';
import type { PsycheParameters } from '../parameters';
import type { Psyche } from '../psyche';
import { inWords, quoted, type Bands } from './band';

const STRENGTH: Bands = [
  [0.8, 'You are overwhelmed by'],
  [0.55, 'You feel strong'],
  [0.3, 'You feel some'],
  [0, 'You feel a trace of'],
];

const MIX: Bands = [
  [0.7, 'Feeling has the upper hand: act from the gut, hardly from reason.'],
  [0.57, 'Let feeling lead, with reason behind it.'],
  [0.43, 'Reason and feeling pull on you about equally.'],
  [0.28, 'Let reason lead, coloured by feeling.'],
  [0, 'You are composed: act from what you believe and have promised.'],
];

/** By the distance from the character's baseline. */
const FONDNESS: Bands = [
  [0.3, 'You are deeply fond of this person.'],
  [0.08, 'You have grown fond of this person.'],
  [-0.08, ''],
  [-0.3, 'You have grown wary of this person.'],
  [-1, 'You have come to dislike this person.'],
];

/** The signals of the shipped profiles. A workspace's own signals are named as they are. */
const GUT_FEELINGS: Record<string, string> = {
  flow_active: 'Your gut says that this is flowing, and you want it to go on.',
  compound_frustration_seeking: 'Your gut says that this is going nowhere, and you want a way out.',
  frustration_spike: 'Something in you bristles.',
  seeking_spike: 'You are restless for something new.',
  confidence_sustained: 'Your gut says that you are on safe ground.',
  fatigue_rising: 'You are growing weary.',
};

const MODE_HINTS: Record<Tone['mode'], string> = {
  neutral: '',
  supportive:
    'They may be hurting. Be gentle and supportive, and leave out teasing, jokes and sarcasm.',
  playful: 'They may be in a playful mood.',
  practical: 'They may want practical help.',
  reflective: 'They may want to think something through.',
  celebratory: 'They may have something to celebrate.',
  focused: 'They may want to stay on their task.',
};

/** Under this confidence, a mood is not worth a sentence. */
const MIN_CONFIDENCE = 0.4;

function isSureOf({ mode, confidence }: Tone): boolean {
  return mode !== 'neutral' && confidence >= MIN_CONFIDENCE;
}

export function describeTone(tone: Tone): string {
  return isSureOf(tone) ? `${MODE_HINTS[tone.mode]} This is a guess: do not announce it.` : '';
}

function describeEmotion(emotion: Emotion): string {
  const { primary, secondary, intensity } = emotion;
  if (primary === 'neutral') return '';
  const felt = `${inWords(intensity, STRENGTH)} ${primary}`;
  if (isAmbivalent(emotion))
    return `${felt}, and ${secondary} at the same time. You are torn: let both show.`;
  return secondary ? `${felt}, with ${secondary} beneath it.` : `${felt}.`;
}

/** What the character feels now, and how far that outweighs reason. */
export function describeFeelings(
  parameters: PsycheParameters,
  psyche: Psyche,
  signals: string[],
  milestones: Milestone[],
): string[] {
  const breaks = milestones.map(({ key, to }) => {
    const statement = quoted(entryOf(psyche.beliefs, key)?.statement ?? key);
    return `Something in you has just given way, and you now ${to > 0.5 ? 'hold to' : 'cannot believe'} this: ${statement}`;
  });
  return [
    describeEmotion(psyche.emotion),
    ...breaks,
    ...signals.map(
      (name) =>
        entryOf(GUT_FEELINGS, name) ?? `You have a gut feeling: ${name.replaceAll('_', ' ')}.`,
    ),
    inWords(psyche.affection - parameters.affectionBaseline, FONDNESS),
    inWords(heatOf(parameters, psyche.emotion.intensity), MIX),
  ].filter(Boolean);
}
