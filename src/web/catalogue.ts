/** The messages of the language in use, which state/language.ts fetches. */
export const catalogue: Record<string, string> = {};

// The build puts this file in the place of the English catalogue, which the page's script thus leaves out.
export { catalogue as en, catalogue as errors };
