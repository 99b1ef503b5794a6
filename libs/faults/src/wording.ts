/** A share as people read it: 0.185 is "19%", or "18.5%" with one decimal. */
export function percent(share: number, decimals = 0): string {
  return `${(share * 100).toFixed(decimals)}%`;
}

/** A number with its noun: "1 scene", "1,200 scenes". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}
