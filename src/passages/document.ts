import type { ParsedFile } from '../protocol/passage';
import type { Block, Document } from './blocks';
import { withoutContents } from './contents';
import { Outline } from './outline';
import { bodiesOf } from './sections';

export function passagesOf(document: Document, language: string): ParsedFile {
  const parsed: ParsedFile = { passages: [], faqEntries: [], generated: false, problems: [] };
  const outline = new Outline();
  let titles: string[] = [];
  let heading: Block | undefined;
  let section: Block[] = [];
  const flush = (): void => {
    for (const body of bodiesOf(section, heading)) {
      parsed.passages.push({ kind: 'doc', language, title: titles.at(-1) ?? '', trail: titles.slice(0, -1), ...body });
    }
    section = [];
  };
  for (const block of withoutContents(document.blocks)) {
    const isTitle = block.kind === 'heading' || block.kind === 'signature';
    if (outline.visit(block)) {
      flush();
      titles = outline.titles;
      heading = isTitle ? block : undefined;
    }
    if (!isTitle) section.push(block);
  }
  flush();
  return parsed;
}
