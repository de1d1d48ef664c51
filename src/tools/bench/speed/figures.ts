import { table } from '../../evaluate/markdown';

/** One line of the report. */
export interface Figure {
  measure: string;
  gloss: string;
  /** What Gloss is compared with, and its value. */
  beside?: string;
  result?: string;
  target?: string;
  met?: boolean;
}

type Verdict = Pick<Figure, 'result' | 'target' | 'met'>;

export function timesFaster(glossMs: number, otherMs: number, least?: number): Verdict {
  const ratio = otherMs / glossMs;
  const result = `${ratio.toFixed(1)}× faster`;
  return least ? { result, target: `≥ ${least}×`, met: ratio >= least } : { result };
}

export function timesAsMuch(gloss: number, other: number, most?: number): Verdict {
  const ratio = gloss / other;
  const result = `${ratio.toFixed(2)}×`;
  return most ? { result, target: `≤ ${most}×`, met: ratio <= most } : { result };
}

export function memoryFigure(measure: string, bytes: number, most?: number): Figure {
  return { measure, gloss: megabytes(bytes), ...(most && { target: `≤ ${megabytes(most)}`, met: bytes <= most }) };
}

export function figuresTable(figures: Figure[]): string {
  const rows = figures.map(({ measure, gloss, beside = '', result = '', target = '', met }) => [
    measure,
    gloss,
    beside,
    result,
    met === undefined ? target : `${target}, ${met ? 'met' : '**missed**'}`,
  ]);
  return table(['Measure', 'Gloss', 'Beside', 'Result', 'Target'], rows);
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Number(ms.toPrecision(3))} ms` : `${Number((ms / 1000).toPrecision(3))} s`;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}

export function whole(count: number): string {
  return Math.round(count).toLocaleString('en-US');
}
