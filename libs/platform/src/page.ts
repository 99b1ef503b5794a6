import { Fault, parseInput } from '@mien/faults';
import { MAX_ID_LENGTH, type Filter, type RowQuery, type Table } from '@mien/store';
import { z } from 'zod';

export const DEFAULT_PAGE_SIZE = 20;
export const MAX_PAGE_SIZE = 100;

export interface PageRequest {
  first?: number | null;
  after?: string | null;
}

export interface Edge<Node> {
  node: Node;
  cursor: string;
}

export interface Page<Node, NodeEdge = Edge<Node>> {
  edges: NodeEdge[];
  hasNextPage: boolean;
  hasPreviousPage: boolean;
  /** Counts every match, which is only done when asked for. */
  count(): Promise<number>;
}

const pageSizeSchema = z.int().min(0).max(MAX_PAGE_SIZE);
const positionSchema = z.tuple([z.string(), z.number(), z.string().max(MAX_ID_LENGTH)]);

export function pageSize({ first }: PageRequest): number {
  return parseInput(pageSizeSchema, first ?? DEFAULT_PAGE_SIZE, 'first');
}

export function writeCursor(order: string, value: number, id = ''): string {
  return Buffer.from(JSON.stringify([order, value, id])).toString('base64url');
}

/** The last item of a page. */
export interface Position {
  value: number;
  id: string;
}

export function readCursor(order: string, cursor: string): Position {
  try {
    const position: unknown = JSON.parse(Buffer.from(cursor, 'base64url').toString());
    const [itsOrder, value, id] = positionSchema.parse(position);
    if (itsOrder === order) return { value, id };
  } catch {
    // A cursor that cannot be read is refused like one from another list.
  }
  throw new Fault('BAD_USER_INPUT', 'after: this is not a cursor of this list in this order.');
}

export interface Listing<Row> {
  filter: Filter;
  /** A number, or a date when `isDate`. Ties are broken by id, unless the field is `unique`. */
  by: keyof Row & string;
  direction: 1 | -1;
  isDate?: boolean;
  unique?: boolean;
  without?: string[];
  project?: RowQuery['project'];
}

/** The rows that follow a position. By key, not by offset: a deep page costs what the first does. */
export function findRows<Row extends { _id: string }>(
  table: Table<Row>,
  { filter, by, direction, isDate, unique, ...fields }: Listing<Row>,
  limit: number,
  after?: Position,
): Promise<Row[]> {
  const conditions = [filter];
  if (after) {
    const last = isDate ? new Date(after.value) : after.value;
    const [past, from] = direction === 1 ? ['$gt', '$gte'] : ['$lt', '$lte'];
    conditions.push({ [by]: { [unique ? past : from]: last } });
    if (!unique) conditions.push({ $nor: [{ [by]: last, _id: { $not: { [past]: after.id } } }] });
  }
  const sort = { [by]: direction, ...(!unique && { _id: direction }) };
  return table.find({ filter: { $and: conditions }, sort, limit, ...fields });
}

/** Most cursors are never asked for. */
class RowEdge<Row extends { _id: string }> implements Edge<Row> {
  constructor(
    readonly node: Row,
    private readonly order: string,
    private readonly value: number,
  ) {}

  get cursor(): string {
    return writeCursor(this.order, this.value, this.node._id);
  }
}

export async function pageOf<Row extends { _id: string }>(
  { by, direction }: Pick<Listing<Row>, 'by' | 'direction'>,
  request: PageRequest,
  read: (limit: number, after?: Position) => Promise<Row[]>,
  count: () => Promise<number>,
): Promise<Page<Row>> {
  const size = pageSize(request);
  const order = `${by}:${direction}`;
  const rows = await read(size + 1, request.after ? readCursor(order, request.after) : undefined);
  return {
    edges: rows.slice(0, size).map((node) => new RowEdge(node, order, Number(node[by]))),
    hasNextPage: rows.length > size,
    hasPreviousPage: Boolean(request.after),
    count,
  };
}

export function findPage<Row extends { _id: string }>(
  table: Table<Row>,
  listing: Listing<Row>,
  request: PageRequest,
): Promise<Page<Row>> {
  return pageOf(
    listing,
    request,
    (limit, after) => findRows(table, listing, limit, after),
    () => table.count(listing.filter),
  );
}

/** The order of most lists. */
export const BY_CREATION = { by: 'createdAt', isDate: true } as const;
