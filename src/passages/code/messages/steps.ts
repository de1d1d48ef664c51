import type { Passage } from '../../../protocol/passage';
import type { Span } from '../outline/outline';
import type { Scope } from '../outline/scopes';
import type { OutlinedFile } from '../outlinedFile';
import { readsAsLanguage } from './language';
import { passagesOfMessage, type MessagePassages } from './passages';
import { wordingOf } from './wording';

/** A key that only a pipeline or a playbook has. */
const RUNS_STEPS = /^[ -]{0,40}(?:steps|jobs|tasks|hosts|ansible\.\w+\.\w+):/m;
const TASKS_FOLDER = /(?:^|\/)(?:tasks|handlers)\//;
const STEP_NAME = /((?:- +)?(?:name|displayName|label): +["']?)(.{1,300}?)["']?(?: +#.*)?$/my;
/** Nearly every pipeline has these steps, and a short name for one only repeats its action. */
const STOCK_ACTION = /\buses: +\S{0,80}(?:checkout|setup|cache|toolchain|-artifact|login-action)/;
const STOCK_NAME = /^(?:install|get|restore) dependencies$/i;
const LONGEST_STOCK_NAME = 5;
const STEP_HEAD = 300;

/** The names of the steps of a CI pipeline or an Ansible playbook. What a step runs finds its name. */
export function stepNamesOf(
  { path, source, scopes, language }: OutlinedFile,
  owners: Map<Scope, Passage>,
): MessagePassages {
  const found: MessagePassages = { passages: [], spans: [] };
  if (!RUNS_STEPS.test(source.text) && !TASKS_FOLDER.test(path)) return found;
  for (const scope of scopes.all) {
    STEP_NAME.lastIndex = scope.declaration.start;
    const [, key, name] = STEP_NAME.exec(source.text) ?? [];
    if (!name) continue;
    const span = {
      start: scope.declaration.start + key.length,
      end: scope.declaration.start + key.length + name.length,
    };
    const wording = wordingOf(source, [span]);
    if (!readsAsLanguage(wording.text, 'people')) continue;
    // A name that is not the first key of its step lies within the step.
    const step = key.startsWith('-') || !scope.parent ? scope : scope.parent;
    if (isStock(wording.text, source.text, step.declaration)) continue;
    const job = (step.parent?.path ?? []).filter((part) => !/^(?:jobs|steps|tasks)$/.test(part));
    const [passage] = passagesOfMessage(wording, language, job, source.linesOf(step.declaration));
    if (!owners.has(step)) owners.set(step, passage);
    found.passages.push(passage);
    found.spans.push(span);
  }
  return found;
}

function isStock(name: string, text: string, { start, end }: Span): boolean {
  const head = text.slice(start, Math.min(end, start + STEP_HEAD));
  // A job or a whole pipeline has a name too, and holds such steps.
  if (name.split(' ').length > LONGEST_STOCK_NAME || head.includes('steps:')) return false;
  return STOCK_NAME.test(name) || STOCK_ACTION.test(head);
}
