/** A share as people read it: 0.185 is "19%", or "18.5%" with one decimal. */
export function percent(share: number, decimals = 0): string {
  return `${(share * 100).toFixed(decimals)}%`;
}
