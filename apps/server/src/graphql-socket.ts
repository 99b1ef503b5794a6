import type { WebsocketHandler } from '@fastify/websocket';
import { checkLimits, checkNesting, formatError, PARSE_OPTIONS, schema } from '@mien/api';
import { Fault } from '@mien/faults';
import { authenticate, type Caller, type Platform } from '@mien/platform';
import type { FastifyInstance } from 'fastify';
import {
  getOperationAST,
  GraphQLError,
  locatedError,
  parse,
  validate,
  type DocumentNode,
  type GraphQLFormattedError,
  type OperationDefinitionNode,
} from 'graphql';
import { CloseCode, type Context } from 'graphql-ws';
import { makeHandler } from 'graphql-ws/use/@fastify/websocket';
import { setMaxListeners } from 'node:events';
import { createKeyWatch } from './key-watch';

export const MAX_SOCKET_MESSAGE_BYTES = 1024 * 1024;

const MAX_OPERATIONS_PER_SOCKET = 200;
const STREAMED_TURNS = ['takeTurn', 'regenerateReply'];

type SocketContext = Context<
  Record<string, unknown> | undefined,
  { socket: object; request: { headers: { authorization?: string } } }
>;

/** Parses and validates a query. Its first error is thrown, with the code it has over HTTP. */
function readQuery(query: string): DocumentNode {
  checkNesting(query);
  let code = 'GRAPHQL_PARSE_FAILED';
  try {
    const document = parse(query, PARSE_OPTIONS);
    code = 'GRAPHQL_VALIDATION_FAILED';
    const [error] = validate(schema, document);
    if (error) throw error;
    return document;
  } catch (error) {
    if (error instanceof GraphQLError) error.extensions.code = code;
    throw error;
  }
}

/** A shutdown waits for all but the subscriptions that only watch. */
function comesToAnEnd(operation: OperationDefinitionNode | null | undefined): boolean {
  const [field] = operation?.selectionSet.selections ?? [];
  const isTurn = field?.kind === 'Field' && STREAMED_TURNS.includes(field.name.value);
  return isTurn || operation?.operation !== 'subscription';
}

/** graphql-ws, with the same keys, limits and errors as over HTTP. */
export function createSocketHandler(
  app: FastifyInstance,
  platform: Platform,
  report: (error: unknown) => void,
): WebsocketHandler {
  const keys = createKeyWatch(platform);
  app.addHook('onClose', async () => keys.close());
  const identify = ({ connectionParams: given, extra }: SocketContext): Promise<Caller> =>
    authenticate(
      platform,
      given?.authorization ?? given?.Authorization ?? extra.request.headers.authorization,
    );
  const format = (errors: readonly GraphQLError[]): GraphQLFormattedError[] =>
    errors.map((error) => formatError(error.toJSON(), error, report));

  const closings = new WeakMap<object, AbortSignal>();

  const endings = new WeakMap<object, Map<string, (value?: unknown) => void>>();

  /** Settles when an operation is over, or its socket is. */
  function endOf(context: SocketContext, id: string): Promise<unknown> {
    end(context, id);
    return new Promise(
      (resolve) => endings.get(context.extra.socket)?.set(id, resolve) ?? resolve(undefined),
    );
  }
  function end({ extra: { socket } }: SocketContext, id: string): void {
    endings.get(socket)?.get(id)?.();
    endings.get(socket)?.delete(id);
  }

  const serve = makeHandler({
    // Otherwise an internal error's message is sent as the reason for closing.
    isProd: true,
    onConnect: (context) =>
      identify(context).then(
        ({ key }) => {
          const { socket } = context.extra;
          const unwatch = keys.watch(key, () => socket.close(CloseCode.Forbidden, 'Forbidden'));
          if (socket.readyState === socket.CLOSED) unwatch();
          else socket.once('close', unwatch);
          return true;
        },
        (error: unknown) => {
          if (error instanceof Fault) return false;
          throw error;
        },
      ),
    async onSubscribe(context, id, { query, operationName, variables }) {
      try {
        // A socket outlives a request, so its key is checked again for each operation.
        const signal = closings.get(context.extra.socket);
        const contextValue = { ...(await identify(context)), signal };
        if (Object.keys(context.subscriptions).length > MAX_OPERATIONS_PER_SOCKET) {
          throw new Fault(
            'LIMIT_EXCEEDED',
            `A socket runs at most ${MAX_OPERATIONS_PER_SOCKET} operations at once.`,
          );
        }
        await app.admission.count(contextValue.key);
        const document = readQuery(query);
        checkLimits({ document, operationName, variables });
        const ended = endOf(context, id);
        app.admission.hold(contextValue.key, 'subscriptions', 1, ended);
        const operation = getOperationAST(document, operationName);
        if (comesToAnEnd(operation)) app.holdSockets(ended);
        if (operation?.operation !== 'subscription') {
          app.admission.hold(contextValue.key, 'requests', 1, ended);
          await app.admission.awaitPlace(contextValue.key, ended);
        }
        return { schema, document, operationName, variableValues: variables, contextValue };
      } catch (error) {
        return [locatedError(error, undefined)];
      }
    },
    onNext: (_context, _id, _payload, _args, { data, errors }) =>
      errors ? { data, errors: format(errors) } : undefined,
    onError(context, id, _payload, errors) {
      end(context, id);
      return format(errors);
    },
    onComplete: end,
  });

  return function (socket, request) {
    const closing = new AbortController();
    setMaxListeners(0, closing.signal);
    closings.set(socket, closing.signal);
    endings.set(socket, new Map());
    socket.once('close', () => {
      closing.abort();
      endings.get(socket)?.forEach((resolve) => resolve());
      endings.delete(socket);
    });
    return serve.call(this, socket, request);
  };
}
