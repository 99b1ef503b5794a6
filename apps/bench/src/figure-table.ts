export const whole = (value: number): string => Math.round(value).toLocaleString('en');

/**
 * A Markdown table, with the first column to the left and the rest right. It brings its own blank
 * lines, so that it stays a table beside any text.
 */
export function figureTable(head: string[], rows: string[][]): string {
  const rule = head.map((_, column) => (column === 0 ? '---' : '--:'));
  const lines = [head, rule, ...rows].map(
    (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`,
  );
  return `\n${lines.join('\n')}\n`;
}
