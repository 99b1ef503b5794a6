import { graphql, type Client } from '@mien/client';
import { parseJsonFile } from '@mien/faults';
import { emotionProfileSchema, profileHash } from '@mien/lens';
import type { FileSample } from '../read-file';
import type { Report } from '../report';
import type { Imported } from './file-kind';

const kind = 'emotion-profile';

const ADD_PROFILE = graphql(`
  mutation ($name: String!, $text: String!) {
    addEmotionProfile(name: $name, text: $text) {
      name
      hash
    }
  }
`);

export async function inspect({ path: name, text }: FileSample): Promise<Report> {
  const profile = parseJsonFile(emotionProfileSchema, { name, text });
  const json = { kind, name: profile.name, profileHash: profileHash(profile) };
  return { json, text: `Profile   ${json.name}\nHash      ${json.profileHash}` };
}

export async function* importFile(
  client: Client,
  { path, text }: FileSample,
): AsyncGenerator<Imported> {
  const { name, hash } = (await client.request(ADD_PROFILE, { name: path, text }))
    .addEmotionProfile;
  yield { status: 'imported', kind, detail: `The profile "${name}", with the hash ${hash}` };
}
