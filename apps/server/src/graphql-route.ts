import { ApolloServer, type ApolloServerOptionsWithGateway } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import {
  checkLimits,
  checkNesting,
  executeOperation,
  formatError,
  PARSE_OPTIONS,
  schema,
} from '@mien/api';
import type { Caller, Platform } from '@mien/platform';
import type { FastifyInstance } from 'fastify';
import { GraphQLError } from 'graphql';
import { createDocumentStore } from './document-store';
import { createSocketHandler } from './graphql-socket';
import { callerOf, requireKey } from './require-key';

/** Room for the longest session that can be imported. */
export const MAX_BODY_BYTES = 64 * 1024 * 1024;

function subscriptionOverHttp(): GraphQLError {
  return new GraphQLError('Subscriptions need a WebSocket to /graphql, speaking graphql-ws.', {
    extensions: { code: 'BAD_REQUEST', http: { status: 400 } },
  });
}

/** Apollo takes an executor of one's own only in the shape of a gateway. */
const executor: ApolloServerOptionsWithGateway<Caller>['gateway'] = {
  onSchemaLoadOrUpdate(announce) {
    announce({ apiSchema: schema, coreSupergraphSdl: '' });
    return () => undefined;
  },
  load: async () => ({
    executor: ({ context, request, document, source, queryHash }) =>
      executeOperation(context as Caller, { ...request, document }, { source, hash: queryHash }),
  }),
  stop: async () => undefined,
};

function createApollo(report: (error: unknown) => void): ApolloServer<Caller> {
  return new ApolloServer<Caller>({
    gateway: executor,
    documentStore: createDocumentStore(),
    parseOptions: PARSE_OPTIONS,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    // No cookie is ever set, so a page of another origin has nothing to ride on.
    csrfPrevention: false,
    formatError: (formatted, error) => formatError(formatted, error, report),
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      {
        requestDidStart: async () => ({
          didResolveOperation: async ({ document, operation, request }) => {
            if (operation?.operation === 'subscription') throw subscriptionOverHttp();
            checkLimits({ ...request, document });
          },
        }),
      },
    ],
  });
}

/** Serves `/graphql`: Apollo Server over HTTP, and graphql-ws over WebSocket. */
export async function addGraphqlRoute(app: FastifyInstance, platform: Platform): Promise<void> {
  const report = (error: unknown): void => app.log.error(error);
  const apollo = createApollo(report);
  await apollo.start();
  app.addHook('onClose', () => apollo.stop());

  const handler = fastifyApolloHandler(apollo, { context: async (request) => callerOf(request) });
  // A socket sends its key in its first message.
  requireKey(app, platform, ({ ws, method }) => ws && method === 'GET');
  app.addHook('preHandler', async (request) => {
    const given = request.method === 'POST' ? request.body : request.query;
    const { query } = (given ?? {}) as { query?: unknown };
    if (typeof query === 'string') checkNesting(query);
  });
  app.route({ method: 'POST', url: '/graphql', handler, bodyLimit: MAX_BODY_BYTES });
  app.route({
    method: 'GET',
    url: '/graphql',
    handler,
    wsHandler: createSocketHandler(app, platform, report),
  });
}
