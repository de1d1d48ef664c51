/** What the model reads of a passage: the file's name and the title tell it what the body is about. */
export function passageText(path: string, title: string, body: string): { text: string; bodyStart: number } {
  const header = passageHeader(path, title);
  return { text: header + body, bodyStart: header.length };
}

function passageHeader(path: string, title: string): string {
  return `${fileStem(path)}, ${title.slice(0, LONGEST_TITLE)}: `;
}

/** In UTF-16 units. A longer title would leave no room for the body. */
export const LONGEST_TITLE = 200;

export function fileStem(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).replace(/(?<=.)\.[^.]*$/, '');
}
