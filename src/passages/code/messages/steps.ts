import type { Passage } from '../../../protocol/passage';
import type { Scope } from '../outline/scopes';
import type { OutlinedFile } from '../outlinedFile';
import { readsAsLanguage } from './language';
import { passagesOfMessage, type MessagePassages } from './passages';
import { wordingOf } from './wording';

/** A key that only a pipeline or a playbook has. */
const RUNS_STEPS = /^[ -]{0,40}(?:steps|jobs|tasks|hosts|ansible\.\w+\.\w+):/m;
const TASKS_FOLDER = /(?:^|\/)(?:tasks|handlers)\//;
const STEP_NAME = /((?:- +)?(?:name|displayName|label): +["']?)(.{1,300}?)["']?(?: +#.*)?$/my;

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
    const job = (step.parent?.path ?? []).filter((part) => !/^(?:jobs|steps|tasks)$/.test(part));
    const [passage] = passagesOfMessage(wording, language, job, source.linesOf(step.declaration));
    if (!owners.has(step)) owners.set(step, passage);
    found.passages.push(passage);
    found.spans.push(span);
  }
  return found;
}
