import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, type Edge, type Page } from '@mien/platform';
import { ArgsType, Field, Int, ObjectType, type ClassType } from 'type-graphql';

@ArgsType()
export class PageArgs {
  @Field(() => Int, {
    nullable: true,
    description: `By default ${DEFAULT_PAGE_SIZE}, at most ${MAX_PAGE_SIZE}.`,
  })
  first?: number;

  @Field(() => String, { nullable: true, description: 'The `endCursor` of the page before.' })
  after?: string;
}

@ObjectType()
class PageInfo {
  @Field(() => Boolean) hasNextPage!: boolean;
  @Field(() => Boolean) hasPreviousPage!: boolean;
  @Field(() => String, { nullable: true }) startCursor?: string;
  @Field(() => String, { nullable: true }) endCursor?: string;
}

export interface Connection<Node> {
  edges: Edge<Node>[];
  nodes: Node[];
  pageInfo: PageInfo;
  readonly totalCount: Promise<number>;
}

export function edgeType(name: string, node: () => ClassType): ClassType {
  @ObjectType(`${name}Edge`)
  class NodeEdge {
    @Field(() => String) cursor!: string;
    @Field(node) node!: unknown;
  }
  return NodeEdge;
}

/** A Relay connection type, which pages forwards. */
export function connectionType(
  name: string,
  node: () => ClassType,
  edge = edgeType(name, node),
): ClassType {
  @ObjectType(`${name}Connection`)
  class NodeConnection {
    @Field(() => [edge]) edges!: unknown[];
    @Field(() => [node()]) nodes!: unknown[];
    @Field(() => PageInfo) pageInfo!: PageInfo;
    @Field(() => Int) totalCount!: number;
  }
  return NodeConnection;
}

export async function toConnection<Row, Node = Row>(
  loading: Promise<Page<Row>>,
  toNode = (row: Row): Node => row as unknown as Node,
): Promise<Connection<Node>> {
  const { edges, hasNextPage, hasPreviousPage, count } = await loading;
  const nodes = edges.map(({ node }) => toNode(node));
  return {
    nodes,
    get edges() {
      return edges.map((edge, place) => ({
        ...edge,
        cursor: edge.cursor,
        node: nodes[place] as Node,
      }));
    },
    pageInfo: {
      hasNextPage,
      hasPreviousPage,
      startCursor: edges[0]?.cursor,
      endCursor: edges.at(-1)?.cursor,
    },
    get totalCount() {
      return count();
    },
  };
}
