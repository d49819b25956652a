import { unreadable } from './table.js';

// Files that people bring and that are not read. Each is refused by name, with the way to convert it.

/** The start of each format, read as Latin-1. */
const SIGNATURES = {
  pdf: /^%PDF-/,
  rtf: /^\{\\rtf/,
  picture: /^(?:\x89PNG\r\n|\xFF\xD8\xFF|GIF8[79]a)/,
  // Office's files before 2007, and later ones that have a password.
  office: /^\xD0\xCF.\xE0\xA1\xB1/,
};
const OPEN_DOCUMENT = /mimetypeapplication\/vnd\.oasis\.opendocument\.(spreadsheet|text)/;
/** A file that only a zip of this format holds. */
const ZIP_PARTS = {
  'word/document.xml': 'docx',
  'ppt/presentation.xml': 'pptx',
  'xl/workbook.bin': 'xlsb',
  'index/document.iwa': 'iwork',
  'content.xml': 'ods',
  'collection.anki2': 'anki',
};

/** Throws if the file starts as one of these formats does. */
export function checkSignature(bytes: Uint8Array): void {
  const start = String.fromCharCode(...bytes.subarray(0, 100));
  const kind = OPEN_DOCUMENT.exec(start)?.[1];
  if (kind) throw otherFormat(kind === 'text' ? 'odt' : 'ods');
  const [format] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
  if (format) throw otherFormat(format === 'office' ? officeFormat(bytes) : format);
}

/** Throws if the zip archive is one of these formats. */
export function checkZipParts(has: (path: string) => boolean): void {
  const [, format] = Object.entries(ZIP_PARTS).find(([path]) => has(path)) ?? [];
  if (format) throw otherFormat(format);
}

/** The container lists its streams by name, in UTF-16. */
function officeFormat(bytes: Uint8Array): string {
  const text = new TextDecoder('utf-16le').decode(bytes);
  if (text.includes('EncryptedPackage')) return 'encrypted';
  return text.includes('WordDocument') && !text.includes('Workbook') ? 'doc' : 'xls';
}

function otherFormat(format: string) {
  return unreadable('list-named-format', { format });
}
