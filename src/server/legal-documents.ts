import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { messageOf } from '../base/failure.js';
import type { LegalDocument } from '../protocol/registration.js';

const MAX_BYTES = 200_000;

/** The paths of the admin's text files. */
export interface LegalSettings {
  privacyNotice?: string;
  imprint?: string;
}

export async function readLegalDocuments(settings: LegalSettings): Promise<Map<LegalDocument, string>> {
  const documents = new Map<LegalDocument, string>();
  if (settings.privacyNotice) documents.set('privacy', await readText(settings.privacyNotice));
  if (settings.imprint) documents.set('imprint', await readText(settings.imprint));
  return documents;
}

async function readText(path: string): Promise<string> {
  try {
    if ((await stat(path)).size > MAX_BYTES) throw new Error(`It is larger than ${MAX_BYTES / 1000} KB.`);
    const bytes = await readFile(path);
    if (!isUtf8(bytes) || bytes.includes(0)) throw new Error('Save it as plain text in UTF-8.');
    return new TextDecoder().decode(bytes);
  } catch (error) {
    throw new Error(`${path} cannot go on the page. ${messageOf(error)}`);
  }
}
