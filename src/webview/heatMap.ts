import type { Explanation } from '../protocol/search';
import { element, redraw } from './dom';

/** As in why.css. */
const CELL_PIXELS = 16;
const LABEL_PIXELS = 68;

/**
 * The model's interaction matrix: a row for each query word, a column for each passage word. It wraps into bands as
 * text does, to fit a sidebar.
 */
export function heatMap(explanation: Explanation): HTMLElement {
  const { similarities, passageWords } = explanation;
  const values = similarities.flat();
  const range = values.reduce(
    ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
    [Infinity, -Infinity],
  );
  const label = 'Heat map of the query words against the passage words.';
  const map = element('div', { class: 'heat-map', role: 'img', 'aria-label': label });
  new ResizeObserver(() => {
    const fit = Math.max(Math.floor((map.clientWidth - LABEL_PIXELS) / CELL_PIXELS), 4);
    const count = Math.ceil(passageWords.length / fit);
    // Even bands, so that the last is never a lone column.
    const width = Math.ceil(passageWords.length / count);
    redraw(map, width, () => Array.from({ length: count }, (_, at) => band(explanation, at * width, width, range)));
  }).observe(map);
  return element('div', {}, map, legend(range));
}

function band(explanation: Explanation, first: number, width: number, [low, high]: number[]): HTMLElement {
  const { queryWords, passageWords, similarities, pooled } = explanation;
  const words = passageWords.slice(first, first + width);
  const cell = (row: number, column: number): HTMLElement => {
    const value = similarities[row][column];
    const isPooled = pooled.some((kept) => kept.row === row && kept.column === column);
    const title = `${queryWords[row]} × ${passageWords[column]}: ${value.toFixed(2)}`;
    const node = element('span', { class: isPooled ? 'cell pooled' : 'cell', title });
    node.style.setProperty('--heat', ((value - low) / (high - low || 1)).toFixed(3));
    return node;
  };
  const heading = (word: string, offset: number): HTMLElement => {
    const isPooled = pooled.some(({ column }) => column === first + offset);
    return element('span', { class: isPooled ? 'column kept' : 'column', title: word }, word);
  };
  const grid = element(
    'div',
    { class: 'band' },
    element('span'),
    ...words.map(heading),
    ...queryWords.flatMap((word, row) => [
      element('span', { class: 'word', title: word }, word),
      ...words.map((_, offset) => cell(row, first + offset)),
    ]),
  );
  grid.style.setProperty('--columns', String(words.length));
  return grid;
}

function legend([low, high]: number[]): HTMLElement {
  return element(
    'div',
    { class: 'legend', 'aria-hidden': 'true' },
    element('span', {}, low.toFixed(2), element('span', { class: 'scale' }), high.toFixed(2)),
    element('span', {}, element('span', { class: 'cell pooled' }), 'kept by pooling'),
  );
}
