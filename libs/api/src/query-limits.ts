import { Fault } from '@mien/faults';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from '@mien/platform';
import {
  getNamedType,
  getOperationAST,
  GraphQLError,
  isObjectType,
  Kind,
  Lexer,
  Source,
  TokenKind,
  valueFromASTUntyped,
  type DocumentNode,
  type FieldNode,
  type GraphQLField,
  type GraphQLNamedType,
  type SelectionNode,
  type SelectionSetNode,
} from 'graphql';
import { schema } from './schema';

export const QUERY_LIMITS = {
  tokens: 5000,
  nesting: 100,
  depth: 20,
  cost: 250_000,
  aliases: 200,
} as const;

export const PARSE_OPTIONS = { maxTokens: QUERY_LIMITS.tokens };

/** The kinds of a query's tokens, as far as the parser would read. It is left to report the rest. */
function* tokenKinds(query: string): Generator<TokenKind> {
  const lexer = new Lexer(new Source(query));
  try {
    for (let count = 0; count < QUERY_LIMITS.tokens; count++) {
      if (lexer.advance().kind === TokenKind.EOF) return;
      yield lexer.token.kind;
    }
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
  }
}

/** To be called before parsing: the parser and the validator recurse once for each bracket. */
export function checkNesting(query: string): void {
  // Most queries have too few brackets in all.
  if (query.split(/[{[]/, QUERY_LIMITS.nesting + 2).length <= QUERY_LIMITS.nesting + 1) return;
  let depth = 0;
  for (const kind of tokenKinds(query)) {
    if (kind === TokenKind.BRACE_R || kind === TokenKind.BRACKET_R) depth--;
    if (kind === TokenKind.BRACE_L || kind === TokenKind.BRACKET_L) depth++;
    if (depth > QUERY_LIMITS.nesting)
      throw new Fault('LIMIT_EXCEEDED', `A query nests at most ${QUERY_LIMITS.nesting} brackets.`);
  }
}

export interface Operation {
  /** It has passed validation. */
  document: DocumentNode;
  operationName?: string | null;
  variables?: Record<string, unknown> | null;
}

/** How many fields a selection can resolve, and how deep it goes. */
interface Size {
  cost: number;
  depth: number;
  aliases: number;
  /** As they would be written with no fragments. */
  fields: number;
}

const NOTHING: Size = { cost: 0, depth: 0, aliases: 0, fields: 0 };

/** How often a field's selection is resolved: once per item of a page or of a long list. */
function repeats(
  field: GraphQLField<unknown, unknown> | undefined,
  node: FieldNode,
  variables: Record<string, unknown>,
): number {
  if (!field?.args.some(({ name }) => name === 'first'))
    return Number(field?.extensions.typicalLength ?? 1);
  const given = node.arguments?.find(({ name }) => name.value === 'first');
  const first = given && valueFromASTUntyped(given.value, variables);
  return typeof first === 'number'
    ? Math.max(1, Math.min(first, MAX_PAGE_SIZE))
    : DEFAULT_PAGE_SIZE;
}

/**
 * The libraries for this either miss a page size given as a variable, or coerce all variables a
 * second time, which doubles the cost of a large import.
 */
export function sizeOf({ document, operationName, variables }: Operation): Size {
  const operation = getOperationAST(document, operationName);
  const defaults = (operation?.variableDefinitions ?? []).map(({ variable, defaultValue }) => [
    variable.name.value,
    defaultValue && valueFromASTUntyped(defaultValue),
  ]);
  const values = { ...Object.fromEntries(defaults), ...variables };
  const fragments = new Map(
    document.definitions.flatMap((node) =>
      node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node]] : [],
    ),
  );
  // Fragments that spread each other twice would otherwise take exponential time.
  const measured = new Map<SelectionSetNode, Size>();

  function sizeOfSelection(node: SelectionNode, parent: GraphQLNamedType | null | undefined): Size {
    if (node.kind !== Kind.FIELD) {
      const fragment = node.kind === Kind.INLINE_FRAGMENT ? node : fragments.get(node.name.value);
      const condition = fragment?.typeCondition?.name.value;
      return sizeOfSet(fragment?.selectionSet, condition ? schema.getType(condition) : parent);
    }
    const field = isObjectType(parent) ? parent.getFields()[node.name.value] : undefined;
    const inside = sizeOfSet(node.selectionSet, getNamedType(field?.type));
    return {
      cost: Number(field?.extensions.cost ?? 1) + repeats(field, node, values) * inside.cost,
      depth: 1 + inside.depth,
      aliases: Number(Boolean(node.alias)) + inside.aliases,
      fields: 1 + inside.fields,
    };
  }

  function sizeOfSet(
    set: SelectionSetNode | undefined,
    parent: GraphQLNamedType | null | undefined,
  ): Size {
    if (!set) return NOTHING;
    const size =
      measured.get(set) ??
      set.selections
        .map((node) => sizeOfSelection(node, parent))
        .reduce((all, one) => ({
          cost: all.cost + one.cost,
          depth: Math.max(all.depth, one.depth),
          aliases: all.aliases + one.aliases,
          fields: all.fields + one.fields,
        }));
    measured.set(set, size);
    return size;
  }

  return operation
    ? sizeOfSet(operation.selectionSet, schema.getRootType(operation.operation))
    : NOTHING;
}

function excessOf({ cost, depth, aliases }: Size): string | undefined {
  if (depth > QUERY_LIMITS.depth)
    return `The query is ${depth} fields deep, and the limit is ${QUERY_LIMITS.depth}.`;
  if (cost > QUERY_LIMITS.cost)
    return `The query could resolve ${cost} fields, and the limit is ${QUERY_LIMITS.cost}. Ask for smaller pages.`;
  if (aliases > QUERY_LIMITS.aliases)
    return `The query has ${aliases} aliases, and the limit is ${QUERY_LIMITS.aliases}.`;
  return undefined;
}

/** Throws if an operation is too deep, could resolve too many fields, or repeats them too often. */
export function checkLimits(operation: Operation): void {
  const message = excessOf(sizeOf(operation));
  if (!message) return;
  throw new GraphQLError(message, {
    extensions: { code: 'LIMIT_EXCEEDED', http: { status: 400 } },
  });
}
