import type { PriorBlock } from '@mien/lens';

/** A Prior Block with another id, or none, for each memory that it names. */
export function withMemoryIds(
  { header, arc, footer }: PriorBlock,
  change: (id: string) => string | null,
): PriorBlock {
  const topMemories = footer[4].flatMap(([id, uses]) => {
    const changed = change(id);
    return changed ? [[changed, uses]] : [];
  });
  return {
    header,
    arc: arc.map((row) => row.with(10, row[10] && change(row[10]))),
    footer: (footer as unknown[]).with(4, topMemories),
  } as PriorBlock;
}

/** How a session went, without the files and the memories that it touched. */
export function withoutTraces(priorBlock: PriorBlock): PriorBlock {
  const { footer, ...rest } = withMemoryIds(priorBlock, () => null);
  return { ...rest, footer: (footer as unknown[]).with(5, []) } as PriorBlock;
}
