/** A certificate's SHA-256 in lower-case hex. Browsers and OpenSSL show the same digits, in pairs. */
export function fingerprintOf({ fingerprint256 }: { fingerprint256: string }): string {
  return fingerprint256.replaceAll(':', '').toLowerCase();
}

/** However it was copied. Nothing, if the text is no fingerprint. */
export function parseFingerprint(text: string): string | undefined {
  const digits = text.toLowerCase().replace(/^sha-?256|[:\s]/g, '');
  return /^[\da-f]{64}$/.test(digits) ? digits : undefined;
}
