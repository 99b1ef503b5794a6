import { allNodes, graphql, type Client } from '@mien/client';
import { Fault } from '@mien/faults';
import { PAGE } from './fragments';

const CHARACTERS = graphql(
  `
    query ($first: Int, $after: String) {
      characters(first: $first, after: $after) {
        nodes {
          id
          name
        }
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [PAGE],
);

/** By its id, its whole name, or else, unless `whole`, the start of its name. */
export async function findCharacter(
  client: Client,
  wanted: string,
  { whole = false } = {},
): Promise<{ id: string; name: string }> {
  const characters = await allNodes(
    async (page) => (await client.request(CHARACTERS, page)).characters,
  );
  const typed = wanted.toLowerCase();
  const exact = characters.filter(({ id, name }) => id === wanted || name.toLowerCase() === typed);
  const matches =
    exact.length > 0 || whole
      ? exact
      : characters.filter(({ name }) => name.toLowerCase().startsWith(typed));
  const [match, ...others] = matches;
  if (!match)
    throw new Fault(
      'NOT_FOUND',
      `There is no character or timeline "${wanted}". "mien characters" lists the characters.`,
    );
  if (others.length === 0) return match;
  const listed = matches.slice(0, 10).map(({ id, name }) => `${name} (${id})`);
  throw new Fault('BAD_USER_INPUT', `"${wanted}" could mean ${listed.join(' or ')}. Give the id.`);
}
