import type { Interval } from './bootstrap';

export function table(header: string[], rows: string[][]): string {
  const widths = header.map((_, at) => Math.max(3, ...[header, ...rows].map((row) => row[at].length)));
  const line = (cells: string[]): string => `| ${cells.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`;
  return [header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

export function figure(value: number): string {
  return value.toFixed(3).replace(/^0/, '');
}

/** Bold where the interval excludes 0. */
export function difference({ mean, low, high }: Interval): string {
  const signed = (value: number): string => (value < 0 ? '−' : '+') + figure(Math.abs(value));
  return `${low > 0 || high < 0 ? `**${signed(mean)}**` : signed(mean)} (${signed(low)}, ${signed(high)})`;
}
