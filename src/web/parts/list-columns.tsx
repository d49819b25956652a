import type { Column } from '../../words/lists/columns.js';
import { ROLES, type Role } from '../../words/lists/roles.js';
import { t } from '../text.js';

/** A list's columns, each with its first values and a choice of its role. */
export function ListColumns(props: {
  columns: Column[];
  /** The roles that the user has chosen, by the column's number. */
  chosen: Record<string, Role>;
  choose(roles: Record<string, Role>): void;
}) {
  const { columns, chosen, choose } = props;
  const give = (number: number, role: Role) => {
    // Only one column holds the words.
    const kept = Object.entries(chosen).filter(([, other]) => role !== 'word' || other !== 'word');
    choose({ ...Object.fromEntries(kept), [number]: role });
  };
  return (
    <ul class="list-columns">
      {columns.map(({ number, name, role, samples }) => (
        <li key={number}>
          <label>
            <span>
              {name ? t('preview.named-column', { number, name }) : t('preview.column', { number })}
            </span>
            <select
              value={chosen[number] ?? role}
              onChange={({ currentTarget }) => give(number, currentTarget.value as Role)}
            >
              {ROLES.map((each) => (
                <option key={each} value={each}>
                  {t('preview.role', { role: each })}
                </option>
              ))}
            </select>
          </label>
          {samples.map((sample, at) => (
            <small key={at} dir="auto">
              {sample}
            </small>
          ))}
        </li>
      ))}
    </ul>
  );
}
