// The least that any start must do: list a folder's tree, and ask for each file's size and times.
const { lstatSync, readdirSync } = require('node:fs');

const folders = [process.argv[2]];
for (const folder of folders) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) folders.push(`${folder}/${entry.name}`);
    else lstatSync(`${folder}/${entry.name}`);
  }
}
