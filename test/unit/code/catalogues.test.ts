import assert from 'node:assert/strict';
import { test } from 'node:test';
import { catalogueRoleOf } from '../../../src/passages/code/catalogues/paths';
import { languageOf, readPassages } from '../../../src/passages/read';
import { checkParsedFile } from '../../fuzz/invariants';
import { catalogueFiles } from './catalogueFiles';

const messagesOf = ({ passages }) =>
  passages
    .filter(({ kind }) => kind === 'message')
    .map(({ trail, title, text }) => `[${[...trail, title].join(' > ')}] ${text}`);

for (const file of catalogueFiles) {
  test(`${file.path} yields its texts under their keys, however it is saved`, async () => {
    for (const text of [file.text, `${file.text}\n`.replaceAll('\n', '\r\n')]) {
      const parsed = await readPassages({ ...file, text: `\ufeff${text}` });
      assert.deepEqual(messagesOf(parsed), file.messages);
      checkParsedFile(text, parsed);
    }
    assert.deepEqual(messagesOf(await readPassages({ ...file, code: false })), []);
  });
}

test('a path tells the source language from a translation, and both from other files', () => {
  const paths = {
    source: `src/lang/en.json public/locales/en-US/common.json _locales/en/messages.json i18n/strings.json lang/en/auth.php
      locale/en_GB/LC_MESSAGES/django.po res/values/strings.xml package.nls.json Localization/Strings.en.xaml api/Labels.resx`,
    translation: `src/lang/de-CH.json public/locales/zh-Hans/common.json po/pt_BR.po locale/sr@latin/LC_MESSAGES/app.po
      res/values-pt-rBR/strings.xml res/values-b+sr+Latn/strings.xml fr.lproj/Main.strings lib/l10n/app_de.arb Labels.ja.resx
      messages_zh_CN.properties package.nls.ko.json lang/es/auth.php i18n/locales/fil.ts config/locales/devise.pt-br.yml`,
    undefined:
      'src/de.json src/messages/queue.ts lang/go/rules.yml docs/i18n/de/guide.md res/values/colors.xml i18n/load.go',
  };
  for (const [role, list] of Object.entries(paths)) {
    for (const path of list.split(/\s+/)) assert.equal(String(catalogueRoleOf(path)), role, path);
  }
});

test('a translation keeps its comments, and nothing else', async () => {
  const text = "// Checked by the Berlin office.\nexport default { cartEmpty: 'Der Warenkorb ist für dich leer' };";
  const { passages } = await readPassages({ path: 'locales/de.ts', language: 'typescript', text });
  assert.deepEqual(
    passages.map(({ kind }) => kind),
    ['comment'],
  );
});

test('a program with its texts in many languages gives the English ones', async () => {
  const [en, fr] = ["{ signed: 'It has been signed' }", "{ signed: 'Le document a été signé' }"];
  for (const text of [`const en = ${en}\nconst fr = ${fr}`, `export const texts = { fr: ${fr}, en: ${en} }`]) {
    const messages = messagesOf(await readPassages({ path: 'app/i18n.js', language: 'javascript', text }));
    assert.match(messages.join(), /^\[[^\]]*signed\] It has been signed$/);
  }
});

test('a catalogue that was extracted from the sources is generated, and one with keys is not', async () => {
  const isGenerated = async (path, text) => (await readPassages({ path, text, language: languageOf(path) })).generated;
  assert.ok(await isGenerated('po/depot.pot', 'msgid "Your cart is empty"\nmsgstr ""\n'));
  assert.ok(await isGenerated('po/en.po', 'msgid "Your cart is empty"\nmsgstr "Your cart is empty"\n'));
  assert.ok(!(await isGenerated('po/en.po', 'msgid "cart.empty"\nmsgstr "Your cart is empty"\n')));
});
