import { graphql, type VariablesOf } from '@mien/client';
import { Fault } from '@mien/faults';
import { PERSONA_FIELDS, STANDINGS } from '@mien/story';
import { connect } from '../connect';
import { enumWord, inWords } from '../enum-word';
import type { Report } from '../report';
import { showTree, VERDICT } from './tree';

const EDIT = graphql(`
  mutation ($id: ID!, $input: EditTreeInput!) {
    editTree(timelineId: $id, input: $input) {
      id
    }
  }
`);

const OBSERVE = graphql(`
  mutation ($id: ID!, $input: EvidenceEntryInput!) {
    addEvidence(timelineId: $id, input: $input) {
      id
      episode
    }
  }
`);

const PROPOSE = graphql(
  `
    mutation ($id: ID!, $input: ProposalInput!) {
      proposeChange(timelineId: $id, input: $input) {
        ...Verdict
      }
    }
  `,
  [VERDICT],
);

/** Reads relationships as a tree writes them: "sister is Ann; ex-boyfriend is Tom". */
function readRelationships(text: string): { role: string; person: string }[] {
  const entries = text.split(';').filter((entry) => entry.trim());
  return entries.map((entry) => {
    const [, role, person] = /^(.+?) is (.+)$/is.exec(entry.trim()) ?? [];
    if (role && person) return { role, person };
    throw new Fault('BAD_USER_INPUT', `"${entry.trim()}" does not have the form "role is name".`);
  });
}

interface SetOptions {
  lock?: boolean;
  remove?: string[];
}

function editOf(
  name: string,
  value: string | undefined,
  { lock: locked, remove }: SetOptions,
): VariablesOf<typeof EDIT>['input'] {
  const field = enumWord('field', name, [...PERSONA_FIELDS, 'backstory', 'gender']);
  if (field === 'RELATIONSHIPS') {
    const relationships = readRelationships(value ?? '');
    return { fields: [{ field, locked }], relationships, removeRelationships: remove };
  }
  if (remove) throw new Fault('BAD_USER_INPUT', '--remove is for relationships only.');
  if (field !== 'BACKSTORY' && field !== 'GENDER') return { fields: [{ field, value, locked }] };
  if (locked === undefined) return { [field.toLowerCase()]: value };
  throw new Fault('BAD_USER_INPUT', `The ${name} has no lock, since no proposal rewrites it.`);
}

export async function setField(
  id: string,
  name: string,
  value: string | undefined,
  options: SetOptions,
): Promise<Report> {
  await connect().request(EDIT, { id, input: editOf(name, value, options) });
  return showTree(id, undefined, {});
}

export async function observe(
  id: string,
  text: string,
  { high, fields, couple }: { high?: boolean; fields?: string[]; couple?: [string, string][] },
): Promise<Report> {
  const [partner] = couple ?? [];
  const input = {
    text,
    significance: high ? ('HIGH' as const) : ('MEDIUM' as const),
    fields: fields?.map((field) => enumWord('--fields', field, PERSONA_FIELDS)),
    couple: partner && {
      person: partner[0],
      standing: enumWord('--couple', partner[1], STANDINGS),
    },
  };
  const json = (await connect().request(OBSERVE, { id, input })).addEvidence;
  return { json, ids: [json.id], text: `Evidence ${json.id}, in episode ${json.episode}.` };
}

export async function propose(
  id: string,
  name: string,
  value: string,
  { cite, replace, event }: { cite: string[]; replace?: boolean; event?: string },
): Promise<Report> {
  const field = enumWord('field', name, PERSONA_FIELDS);
  const input = {
    field,
    merge: replace ? ('REPLACEMENT' as const) : ('INCREMENTAL' as const),
    ...(field === 'RELATIONSHIPS' ? { relationships: readRelationships(value) } : { value }),
    citations: cite,
    event,
  };
  const json = (await connect().request(PROPOSE, { id, input })).proposeChange;
  const outcome = json.gate ? `Stopped at the gate "${inWords(json.gate)}"` : 'Accepted';
  return {
    json,
    ids: [String(json.step)],
    text: `${outcome}. ${json.reason}`,
    failed: !json.accepted,
  };
}
