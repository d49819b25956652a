import { termsLine } from '../../../client/assignments.js';
import type { AssignmentSummary } from '../../../protocol/assignments.js';
import { locale } from '../../state/language.js';
import { t } from '../../text.js';

/** A line of small print under an assignment: its kind, its size and its date. */
export function Terms({ of, showsClass }: { of: AssignmentSummary; showsClass?: boolean }) {
  // The date is the teacher's, so the reader's time zone must not move it.
  const due = new Date(of.due).toLocaleDateString(locale.value, {
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    timeZone: 'UTC',
  });
  return (
    <small>
      {showsClass && [<bdi key="class">{of.class}</bdi>, ' · ']}
      {t(termsLine(of, due))}
    </small>
  );
}
