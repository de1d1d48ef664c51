import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before } from 'node:test';
import { eventually } from './harness/eventually';
import { copyFastify } from './harness/fastify';
import { DIR, expectAccessible, flow } from './harness/shared';

const folder = join(DIR, 'fastify');

/** The first lines of the passage at `path:line`. */
function textAt(place: string) {
  const [path, line] = place.split(':');
  const lines = readFileSync(join(folder, path), 'utf8').split('\n');
  return lines.slice(Number(line) - 1, Number(line) + 4).join(' ');
}

export function realProject() {
  before(() => copyFastify(DIR));

  flow(
    'is answered from the sidebar and from the palette',
    async (ui) => {
      await ui.showSidebar();
      await ui.sidebar.getByText(/passages indexed/).waitFor();
      await ui.search('what is the maximum payload that the server accepts?');
      const top = (await ui.places()).slice(0, 3);
      const answer = top.findIndex((place) => /maximum payload/.test(textAt(place)));
      assert.ok(answer >= 0, top.join());
      assert.ok((await ui.results.nth(answer).locator('mark').allTextContents()).includes('payload'));
      await ui.results.nth(answer).click();
      await ui.expectCursor(top[answer].split('/').at(-1)!);
      await expectAccessible(ui);

      await ui.pick('Search Comments and Docs', 'how do I redact sensitive headers from the logs?');
      await eventually(async () => assert.match((await ui.quickLines())[0], /\| docs\/Reference\/Logging\.md:/));
      const [first] = await ui.quickLines();
      await ui.press('Enter');
      await ui.expectCursor(first.split('/').at(-1)!);
    },
    { folder },
  );
}
