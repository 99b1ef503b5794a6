import { allNodes, graphql, type Client } from '@mien/client';
import { Fault } from '@mien/faults';
import { connect } from '../connect';
import { PAGE } from '../fragments';
import type { Report } from '../report';
import { table } from '../table';

const PROFILES = graphql(
  `
    query ($first: Int, $after: String) {
      emotionProfiles(first: $first, after: $after) {
        nodes {
          name
          hash
        }
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [PAGE],
);

const PROFILE = graphql(`
  query ($name: String!) {
    emotionProfile(name: $name) {
      hash
      definition
    }
  }
`);

export async function findProfile(
  client: Client,
  name: string,
): Promise<{ hash: string; definition: unknown }> {
  const { emotionProfile } = await client.request(PROFILE, { name });
  if (emotionProfile) return emotionProfile;
  throw new Fault(
    'NOT_FOUND',
    `There is no emotion profile "${name}". "mien profiles" lists them.`,
  );
}

export async function hashOfProfile(
  client: Client,
  nameOrHash?: string,
): Promise<string | undefined> {
  return nameOrHash && (await findProfile(client, nameOrHash)).hash;
}

export async function listProfiles(): Promise<Report> {
  const client = connect();
  const profiles = await allNodes(
    async (page) => (await client.request(PROFILES, page)).emotionProfiles,
  );
  const text = table(profiles, { name: ({ name }) => name, hash: ({ hash }) => hash });
  return { json: profiles, ids: profiles.map(({ hash }) => hash), text };
}

export async function exportProfile(name: string): Promise<Report> {
  const { definition } = await findProfile(connect(), name);
  return { json: definition, text: JSON.stringify(definition, null, 2) };
}
