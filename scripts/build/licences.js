import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** Writes the licences of the packages that these builds contain. Returns the paths of all their files. */
export function withLicences(folder, builds) {
  const packages = builds
    .flatMap(({ metafile }) => Object.keys(metafile.inputs))
    .flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []);
  writeFileSync(
    `${folder}/licences.txt`,
    [...new Set(packages)].map((name) => textsOf(name, /^licen[cs]e/i)).join('\n\n'),
  );
  return [`${folder}/licences.txt`, ...builds.flatMap(({ metafile }) => Object.keys(metafile.outputs))];
}

/** A package's name, and those of its files whose names fit. */
export function textsOf(name, pattern) {
  const files = readdirSync(`node_modules/${name}`).filter((file) => pattern.test(file));
  return [name, ...files.map((file) => readFileSync(`node_modules/${name}/${file}`, 'utf8'))].join('\n\n');
}
