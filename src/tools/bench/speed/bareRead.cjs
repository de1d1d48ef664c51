// The least that any index must do: read each file. Their paths come on stdin, as JSON.
const { readFileSync } = require('node:fs');

for (const path of JSON.parse(readFileSync(0, 'utf8'))) readFileSync(path);
