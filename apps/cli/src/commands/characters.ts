import { allNodes, graphql } from '@mien/client';
import { Fault } from '@mien/faults';
import { readCharacterFile } from '../character-file';
import { connect } from '../connect';
import { findCharacter } from '../find-character';
import { PAGE } from '../fragments';
import type { Report } from '../report';
import { table } from '../table';

const CHARACTERS = graphql(
  `
    query ($first: Int, $after: String) {
      characters(first: $first, after: $after) {
        nodes {
          id
          name
          profile
          profileHash
        }
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [PAGE],
);

const CREATE = graphql(`
  mutation ($input: CreateCharacterInput!) {
    createCharacter(input: $input) {
      id
      name
      profile
      profileHash
    }
  }
`);

const DELETE = graphql(`
  mutation ($id: ID!) {
    deleteCharacter(id: $id)
  }
`);

export async function listCharacters({ first }: { first: number }): Promise<Report> {
  const client = connect();
  const characters = await allNodes(
    async (page) => (await client.request(CHARACTERS, page)).characters,
    first,
  );
  const text = table(characters, {
    id: ({ id }) => id,
    profile: ({ profile }) => profile,
    name: ({ name }) => name,
  });
  return { json: characters, ids: characters.map(({ id }) => id), text };
}

export async function createCharacter(
  givenName: string | undefined,
  { file, ...options }: { file?: string; profile?: string; description?: string },
): Promise<Report> {
  const filed = file === undefined ? {} : readCharacterFile(file);
  const name = givenName ?? filed.name;
  if (name === undefined)
    throw new Fault('BAD_USER_INPUT', 'Give a name, or a --file that has one.');
  const input = { ...filed, ...options, name };
  const json = (await connect().request(CREATE, { input })).createCharacter;
  return { json, ids: [json.id], text: `Created ${json.name} (${json.profile}): ${json.id}` };
}

export async function deleteCharacter(wanted: string, { yes }: { yes?: boolean }): Promise<Report> {
  const client = connect();
  const { id, name } = await findCharacter(client, wanted, { whole: true });
  if (!yes)
    throw new Fault(
      'BAD_USER_INPUT',
      `This deletes ${name} and every user's timelines with them for good. Add --yes to do it.`,
    );
  const timelines = (await client.request(DELETE, { id })).deleteCharacter;
  return {
    json: { id, timelines },
    ids: [id],
    text: `Deleted ${name} and its ${timelines} timelines.`,
  };
}
