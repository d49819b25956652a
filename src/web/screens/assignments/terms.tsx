import { formatDate } from '../../../base/dates.js';
import { termsLine } from '../../../client/assignments.js';
import type { AssignmentSummary } from '../../../protocol/assignments.js';
import { locale } from '../../state/language.js';
import { t } from '../../text.js';

/** A line of small print under an assignment: its kind, its size and its date. */
export function Terms({ of, showsClass }: { of: AssignmentSummary; showsClass?: boolean }) {
  const due = formatDate(of.due, locale.value, { weekday: 'short', day: 'numeric', month: 'short' });
  return (
    <small>
      {showsClass && [<bdi key="class">{of.class}</bdi>, ' · ']}
      {t(termsLine(of, due))}
    </small>
  );
}
