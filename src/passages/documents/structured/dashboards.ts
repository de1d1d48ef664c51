import type { Passage } from '../../../protocol/passage';
import { passagesOfMessage } from '../../code/messages/passages';
import { proseOf } from '../../prose/prose';
import type { LinedText } from '../markup/rewrite';
import { childOf, textOf, type DataNode } from './tree';

/** The titles of a Grafana dashboard's panels, each under that of the dashboard. A row holds panels too. */
export function panelTitlesOf(top: DataNode, file: LinedText, language: string): Passage[] {
  const panelsOf = (node: DataNode): DataNode[] => childOf(node, 'panels')?.children ?? [];
  const panels = panelsOf(top).flatMap((panel) => [panel, ...panelsOf(panel)]);
  const dashboard = panels.length ? textOf(childOf(top, 'title'), file).slice(0, 200) : '';
  return (dashboard ? panels : []).flatMap((panel) => {
    const title = childOf(panel, 'title')?.scalar;
    // A description has a passage, which its panel titles.
    if (!title || textOf(childOf(panel, 'description'), file)) return [];
    const prose = proseOf(file.linesBetween(title.start, title.end));
    if (!/^\p{L}/u.test(prose.text)) return [];
    const line = file.lineAt(title.start);
    return passagesOfMessage(prose, language, [dashboard], { startLine: line, endLine: line });
  });
}
