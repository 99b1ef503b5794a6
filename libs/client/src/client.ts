import { print } from '@0no-co/graphql.web';
import type { TadaDocumentNode } from 'gql.tada';

/** A fault that the server reported, or `UNREACHABLE` when no Mien server answered. */
export class MienError extends Error {
  override readonly name = 'MienError';

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export interface Client {
  url: string;
  key: string;
  /** Replaces a key that was refused. False if there is no other to try. */
  renewKey(refused: string): Promise<boolean>;
  request<Result, Variables>(
    operation: TadaDocumentNode<Result, Variables>,
    variables: NoInfer<Variables>,
  ): Promise<Result>;
}

export interface Answer<Result> {
  data?: Result;
  errors?: { message: string; extensions?: { code?: string } }[];
}

export function unwrap<Result>(url: string, { data, errors }: Answer<Result>): Result {
  const [error] = errors ?? [];
  if (error) throw new MienError(error.extensions?.code ?? 'UNKNOWN', error.message);
  if (!data) throw new MienError('UNREACHABLE', `What answers at ${url} is not a Mien server.`);
  return data;
}

export interface ClientOptions {
  /** The server's, with or without `/graphql`. */
  url: string;
  key: string;
  /** Asked for a new key when the server refuses this one, as when a user token has expired. */
  newKey?: () => Promise<string>;
  /** Posts a body and resolves with the answer's JSON. By default, with `fetch`. */
  postJson?: PostJson;
}

export type PostJson = (
  url: string,
  headers: Record<string, string>,
  body: string,
) => Promise<unknown>;

const postByFetch: PostJson = async (url, headers, body) => {
  // Unless both of the last are set, fetch keeps a second copy of the body for a redirect.
  const options = { method: 'POST', headers, body, redirect: 'error', window: null } as const;
  return (await fetch(url, options)).json();
};

export function createClient(options: ClientOptions): Client {
  const { key: firstKey, newKey, postJson = postByFetch } = options;
  const url = options.url.replace(/(\/graphql)?\/*$/, '');

  async function post<Result>(body: string, key: string): Promise<Answer<Result>> {
    try {
      const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
      return { ...((await postJson(`${url}/graphql`, headers, body)) as Answer<Result>) };
    } catch (cause) {
      throw new MienError('UNREACHABLE', `No Mien server answers at ${url}.`, { cause });
    }
  }

  let renewal: Promise<string> | undefined;
  const client: Client = {
    url,
    key: firstKey,
    async renewKey(refused) {
      if (newKey && client.key === refused)
        client.key = await (renewal ??= newKey().finally(() => (renewal = undefined)));
      return client.key !== refused;
    },
    async request<Result, Variables>(
      operation: TadaDocumentNode<Result, Variables>,
      variables: Variables,
    ) {
      const body = JSON.stringify({ query: print(operation), variables });
      const { key } = client;
      const answer = await post<Result>(body, key);
      // A key is refused before anything runs, so the request is safe to send again.
      const refused =
        !('data' in answer) && answer.errors?.[0]?.extensions?.code === 'UNAUTHENTICATED';
      const again = refused && (await client.renewKey(key));
      return unwrap(url, again ? await post<Result>(body, client.key) : answer);
    },
  };
  return client;
}
