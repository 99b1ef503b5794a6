import type { Caller } from '@mien/platform';
import { execute, getOperationAST, GraphQLError, type ExecutionResult } from 'graphql';
import { compileQuery, isCompiledQuery, type CompiledQuery } from 'graphql-jit';
import { LRUCache } from 'lru-cache';
import { sizeOf, type Operation } from './query-limits';
import { schema } from './schema';

/** Compiling takes about as long as it saves in this many runs. */
const RUNS_BEFORE_COMPILING = 10;
const MOST_COMPILED = { fields: 500, characters: 20_000 };

/** A caller's words go into the compiled code only as names that GraphQL has checked. */
const NOT_FOR_CODE = /"|__proto__/;

const known = new LRUCache<string, { runs: number; compiled?: CompiledQuery }>({ max: 200 });

/** Mutations are left out: their time goes elsewhere, and none could be run again. */
function compile(operation: Operation, source: string): CompiledQuery | undefined {
  const { document, operationName } = operation;
  if (getOperationAST(document, operationName)?.operation !== 'query') return undefined;
  if (source.length > MOST_COMPILED.characters || NOT_FOR_CODE.test(source)) return undefined;
  if (sizeOf(operation).fields > MOST_COMPILED.fields) return undefined;
  const compiled = compileQuery(schema, document, operationName ?? undefined);
  return isCompiledQuery(compiled) ? compiled : undefined;
}

/** Those of graphql-jit only look like one. */
function asGraphqlError({ message, path, locations, originalError }: GraphQLError): GraphQLError {
  return Object.assign(new GraphQLError(message, { path, originalError }), { locations });
}

/** Runs an operation that has been checked. A query that keeps coming is compiled to JavaScript. */
export async function executeOperation(
  caller: Caller,
  operation: Operation,
  { source, hash }: { source: string; hash: string },
): Promise<ExecutionResult> {
  const { document, operationName, variables: variableValues } = operation;
  const name = `${hash} ${getOperationAST(document, operationName)?.loc?.start}`;
  const entry = known.get(name) ?? { runs: 0 };
  if (entry.runs === 0) known.set(name, entry);
  if (entry.runs++ === RUNS_BEFORE_COMPILING) entry.compiled = compile(operation, source);

  const result = await entry.compiled?.query(undefined, caller, variableValues);
  // What the library itself objects to, such as a variable, is left for graphql-js to word.
  if (
    result &&
    'data' in result &&
    (result.errors ?? []).every(({ originalError }) => originalError)
  )
    return { ...result, errors: result.errors?.map(asGraphqlError) };
  return execute({ schema, document, operationName, variableValues, contextValue: caller });
}
