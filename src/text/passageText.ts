import { wordSet } from './patterns';

/** What the model reads of a passage: the file's name and the title tell it what the body is about. */
export function passageText(path: string, title: string, body: string): { text: string; bodyStart: number } {
  const header = passageHeader(path, title);
  return { text: header + body, bodyStart: header.length };
}

function passageHeader(path: string, title: string): string {
  return `${fileSubject(path)}, ${title.slice(0, LONGEST_TITLE)}: `;
}

/** In UTF-16 units. A longer title would leave no room for the body. */
export const LONGEST_TITLE = 200;

export function fileStem(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).replace(/(?<=.)\.[^.]*$/, '');
}

/** Names that frameworks and habit give to a file in every folder. */
const STOCK_NAMES = wordSet(`index _index main __main__ __init__ init mod lib readme doc route routes urls page +page
  +server layout views models forms handler handlers controller service client server api base core common config
  constants types errors util utils helper helpers test tests`);
/** Folders that only hold the others, and the parameters and groups of a route. */
const STOCK_FOLDER = /^(?:src|source|lib|app|internal|pkg|docs?)$|^[[(]/i;

/** What a path says that its file is about: its name, and for one such as `billing/index.ts` its folder's too. */
export function fileSubject(path: string): string {
  const stem = fileStem(path);
  if (!STOCK_NAMES.has(stem.toLowerCase())) return stem;
  const folders = path.split('/').slice(0, -1);
  const folder = folders.findLast((name) => !STOCK_FOLDER.test(name));
  return folder ? `${folder} ${stem}` : stem;
}
