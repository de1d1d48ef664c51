/** Every number that decides the order of hits. docs/ranking.md shows where each one acts. */
export const WEIGHTS = {
  // BM25

  /** How soon repeats of a term stop counting. The customary value. */
  k1: 1.2,
  /** How much a long passage is marked down. The customary value. */
  b: 0.75,
  /** What a term counts for in each field. */
  body: 1,
  /** The title names what the whole passage is about. */
  title: 1,
  fileName: 1,
  /** Examples and bodies repeat the same few calls, so their words say less about the passage. */
  keywords: 0.3,
  /** Folders and enclosing headings are shared by many passages, so they mostly break ties. */
  context: 0.3,
  /** A word that the user may have meant, against one that they typed. */
  guess: 0.5,

  // Priors, on the scale of a cosine

  /** Times the logarithm of a comment's words: a short remark that matches seldom explains. */
  length: 0.075,
  /** Past this many words, a comment gains no more. A manual's passage counts as full: a table's row can say it all. */
  fullLength: 70,
  /** For a passage that is not the first under its title: the opening says what the thing is for. */
  follows: -0.05,
  /** Tests mention a feature, and seldom explain it. */
  test: -0.2,
  /** For a generated or vendored file: the reader wants what the project itself wrote. */
  copy: -0.15,
  /** A changelog tells what once changed, and not how things are. */
  changelog: -0.2,
  /** For a translation, when the model reads all of the query: the few names that it can read there match too well. */
  otherScript: -0.2,

  /** For a declaration of one line without a comment, against a doc passage: a name tells where, and prose explains. */
  symbol: -0.52,
  /** For each doubling of a declaration's lines: the function that does the work is longer than those that call it. */
  bodySize: 0.045,
  /** The doublings that count in a test's file, where the longest blocks are suites, whose titles say least. */
  longestTest: 4,
  /** For a message. It reads like an answer and seldom is one, unless it was pasted. */
  message: -0.35,
  /** For both, times how far the share of the workspace's declarations that have a comment exceeds the usual one. */
  documentedShare: -0.5,
  /** Each of these is multiplied by how likely the query is to seek a symbol, a message or a test. */
  symbolIntent: 0.6,
  messageIntent: 0.45,
  testIntent: 0.5,
  /** When a name is asked for, its docs follow its definition. A comment loses this, and code twice as much. */
  mention: -0.15,

  // Candidates: cosine + keywords + priors

  /** Times BM25 over the query's best BM25. */
  candidateKeywords: 0.25,
  /** Passages that the matcher scores at a time. Its time grows with this, and 100 rank no better. */
  candidates: 64,
  /** Passages whose vectors are compared in full. In a larger index, sketches choose them. */
  shortlist: 1500,

  // Order: the matcher's score + keywords + priors

  /** The standard deviation that the matcher's scores are scaled to, so that the other weights suit any model. */
  spread: 0.12,
  /** A short round is all that a small workspace has, good and bad, so its scores spread up to this much wider. */
  mostWidening: 2.5,
  /** Times the square of the share of the query's keywords that the passage has: all of them is worth far more. */
  coverage: 0.11,
  /** Times the share of the query that the title has, and the share of the title that the query has. */
  titleMatch: 0.24,
  /** Times what the vectors' cosine gains when the query's rare words count more. The matcher's own cosines lack idf. */
  rarity: 0.4,
  /** Times the file's share of a round's good matches: a file on the subject beats one that mentions it. */
  fileSupport: 0.11,
  /** A match that scores this much less counts 1/e as much towards that share. */
  supportScale: 0.1,
  /** Times the share of the query's keywords that the file has anywhere. */
  fileCoverage: 0.12,
  /** Times the share of a round's good matches that lie in the other files of its folder. */
  folderSupport: 0.07,
  /** Times the root of the share that are a declaration's own comments and messages. Its name may say less than they do. */
  bodySupport: 0.17,
  /** Times the best cosine of the two passages before it and the two after: a subject goes on for a while. */
  neighbours: 0.1,
  /** How far keywords that the model did not see, in an example or a folder name, lift a passage towards its best. */
  unseen: 1,
  /** Times the share of the query that a symbol or message has only in its body or folder. */
  unseenInCode: 0.3,
  /** Times BM25 over the query's best, for the share of the query that the model cannot read. */
  unreadableKeywords: 1,

  // Exact terms

  /** A name such as `WebSocket` goes first in a sentence only if at most this many passages have it. */
  rareName: 20,
  /** A query of more words is a pasted report, and an identifier in it is one clue among many. */
  longestExactQuery: 12,

  // Crowding

  /** The hits that a file gets at no cost. An answer is often the second or third passage of the right file. */
  freeHits: 3,
  /** What each further hit of a file costs more than the one before. */
  crowding: 0.03,
  /** The most that one file takes of a round of candidates, while other files have any to offer. */
  fileShare: 0.8,
};

export type RankWeights = typeof WEIGHTS;
