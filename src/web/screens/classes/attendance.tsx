import { useLoaded } from '../../parts/hooks.js';
import { request } from '../../state/connection.js';
import { t } from '../../text.js';

/** Tells the host of a class's room who is who, and who is missing. It starts closed, as the screen may be on a projector. */
export function Attendance({ className, present }: { className: string; present: string[] }) {
  const [details] = useLoaded(() => request('class', { class: className }), [className]);
  if (!details?.pupils) return null;
  const here = details.pupils.filter(({ name }) => present.includes(name));
  const missing = details.pupils.filter((each) => !here.includes(each));
  return (
    <details>
      <summary>{t('class-room.attendance', { missing: missing.length })}</summary>
      <ul class="rows">
        {[...missing, ...here].map(({ name, pupil }, at) => (
          <li key={name}>
            <span class="grow">
              <bdi>{pupil}</bdi>
              <small>{name}</small>
            </span>
            {at < missing.length && <b>{t('class-room.missing')}</b>}
          </li>
        ))}
      </ul>
    </details>
  );
}
