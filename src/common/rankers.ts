import type { Ranker } from '../protocol/search';

/** The default comes first. */
export const RANKERS: readonly Ranker[] = ['mv-lstm', 'candidates', 'keywords'];
