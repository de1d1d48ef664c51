import { languageOf } from '../../../src/passages/read';

/** A catalogue in each format: its path, its text, and its messages as `[keys] text`. */
const CATALOGUES: [string, string, string[]][] = [
  [
    'locales/en.json',
    '{\n  "cart": {\n    "empty": "Your cart is \\"empty\\"",\n    "save": "Save",\n    "items": ["Only {{count}} box left"]\n  },\n  "Try again later": "Try again later"\n}',
    ['[cart > empty] Your cart is "empty"', '[cart > items] Only … box left', '[] Try again later'],
  ],
  [
    'config/locales/devise.en.yml',
    'en:\n  cart:\n    empty: Your cart is empty\n    late: "Ships in %{days} days" # x\n    help: >-\n      Ask the depot\n      for help.\n    boxes:\n      other: Many boxes left',
    [
      '[cart > empty] Your cart is empty',
      '[cart > late] Ships in … days',
      '[cart > help] Ask the depot for help.',
      '[cart > boxes] Many boxes left',
    ],
  ],
  [
    'po/depot.pot',
    'msgid ""\nmsgstr "Language: en and more"\n\n#: cart.c:3\nmsgid ""\n"Your cart "\n"has %d boxes"\nmsgstr ""\n\nmsgid "cart.empty"\nmsgstr "Your cart is empty"\n\n#~ msgid "An old text"',
    ['[] Your cart has … boxes', '[cart.empty] Your cart is empty'],
  ],
  [
    'lib/app_en.arb',
    '{\n  "@@locale": "en",\n  "cartEmpty": "Your cart is empty, {name}"\n}',
    ['[cartEmpty] Your cart is empty, …'],
  ],
  [
    'Base.lproj/Localizable.strings',
    '/* "a" = "Not a text"; */\n"cart.empty" = "Hello %@, welcome back";',
    ['[cart.empty] Hello …, welcome back'],
  ],
  ['locales/en-US/main.ftl', 'cart-empty = Your cart is empty, { $name }', ['[cart-empty] Your cart is empty, …']],
  [
    'res/values/strings.xml',
    '<resources>\n  <string name="cart_empty">You don\\\'t have <b>any</b> of %1$s</string>\n  <plurals name="boxes">\n    <item quantity="other">%d boxes left</item>\n  </plurals>\n</resources>',
    ["[cart_empty] You don't have any of …", '[boxes] … boxes left'],
  ],
  [
    'Properties/Resources.resx',
    '<root>\n  <data name="CartEmpty" xml:space="preserve">\n    <value>Cart {0} is empty &amp; closed</value>\n  </data>\n  <data name="Logo" type="Bitmap">\n    <value>some file name</value>\n  </data>\n</root>',
    ['[CartEmpty] Cart … is empty & closed'],
  ],
  [
    'i18n/en/cart.php',
    "<?php\n// 'a' => 'Not a text'\nreturn array(\n\t'cart' => array(\n\t\t'over_max' => 'You can\\'t add box #%d',\n\t),\n\t'empty' => \"It's empty\",\n);",
    ["[cart > over_max] You can't add box #…", "[empty] It's empty"],
  ],
  ['language/i18n/en.php', "<?php\n$lang['empty'] = 'Your cart is empty';", ['[empty] Your cart is empty']],
  [
    'config/locales/i18n.yml',
    'nl:\n  empty: De mand is leeg\nen: &en\n  id: The number of a box\npt-BR:\n  empty: O carrinho está vazio',
    ['[id] The number of a box'],
  ],
  [
    'locales/all.json',
    '{\n  "empty": {\n    "en": "Your cart is empty",\n    "nl": "De mand is leeg"\n  },\n  "to": "Send it to"\n}',
    ['[empty] Your cart is empty', '[to] Send it to'],
  ],
  ['resources/messages.properties', 'cart.empty = Your caf\\u00e9 \\\n  is empty', ['[cart.empty] Your café is empty']],
];

export const catalogueFiles = CATALOGUES.map(([path, text, messages]) => ({
  path,
  text,
  messages,
  language: languageOf(path) ?? 'data',
}));
