import { useLinked } from '../../parts/hooks.js';
import { Title } from '../../parts/layout.js';
import { request } from '../../state/connection.js';

/** One class, at `#class=ID`. */
export function ClassScreen({ id }: { id: string }) {
  const [details] = useLinked('class', () => request('class', { class: id }));
  return details ? <Title>{details.class}</Title> : null;
}
