// The page keeps a chosen language in a cookie, from which the server knows which catalogue to send early.

const YEAR_SECONDS = 365 * 24 * 60 * 60;

export function languageCookie(language: string): string {
  return `language=${language}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

export function languageIn(cookies = ''): string | undefined {
  return /(?:^|; )language=(\w+)/.exec(cookies)?.[1];
}
