export const LOG_LEVELS = ['info', 'warn', 'error'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** A sentence for people, and fields for programs. The level is `warn` unless given. */
export type Log = (
  message: string,
  fields?: { level?: LogLevel; event?: string; [field: string]: unknown },
) => void;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function stackOf(error: unknown): string {
  return (error instanceof Error && error.stack) || String(error);
}

/** The `code` that Node puts on system errors, such as `ENOENT`. */
export function codeOf(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}
