// One process runs all suites, so that they share one editor. To run a few:
//   node --import tsx --test-name-pattern='heat map' test/browser/main.ts
import { after, describe } from 'node:test';
import { affected } from './affected.test';
import { code } from './code.test';
import { aroundTheSidebar } from './commands.test';
import { faq } from './faq.test';
import { realProject } from './fastify.test';
import { stopSharedEditor } from './harness/shared';
import { landing } from './landing.test';
import { thePackage } from './package.test';
import { palette } from './palette.test';
import { sidebar } from './sidebar.test';
import { states } from './states.test';

describe(
  'Gloss in code-server',
  { skip: process.platform === 'win32' && 'code-server does not run on Windows' },
  () => {
    after(stopSharedEditor);
    describe('the sidebar', sidebar);
    describe('names, messages and code', code);
    describe('the palette', palette);
    describe('commands', aroundTheSidebar);
    describe('the FAQ', faq);
    describe('where things land', landing);
    describe('docs affected by changes', affected);
    describe('states', states);
    describe('the fastify project', realProject);
    describe('the package', thePackage);
  },
);
