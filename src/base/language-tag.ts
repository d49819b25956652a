/** `pt` for `pt-BR`. */
export function baseLanguage(code: string): string {
  return code.length === 2 ? code : (code.split(/[-_]/)[0] as string);
}
