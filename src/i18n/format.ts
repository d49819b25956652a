import { IntlMessageFormat } from 'intl-messageformat';

/** A message that is not yet worded: its id in a catalogue, and the values for its placeholders. */
export interface Text<Id extends string = string> {
  id: Id;
  params?: Params;
}

/** A value can itself be a message, such as the fault inside "Entry 3: …". */
export type Params = Record<string, string | number | Text>;

export interface Format<Id extends string> {
  (id: Id, params?: Params): string;
  /** Puts the `elements`, such as a page's links, in their placeholders as they are, and returns the pieces. */
  <Element>(id: Id, params: Params, elements: Record<string, Element>): (string | Element)[];
}

/** ICU text, or for the page what the build has parsed it into. */
type Source = ConstructorParameters<typeof IntlMessageFormat>[0];

/**
 * Words the messages of a catalogue, which are written in ICU MessageFormat. Its signature does not name `Source`, as
 * the package's types would then need a library that is only bundled.
 */
export function formatterFor<Id extends string>(catalogue: Record<Id, string>, locale = 'en'): Format<Id> {
  const parsed = new Map<Id, IntlMessageFormat>();
  function format(id: Id, params: Params = {}, elements?: object): unknown {
    const source: Source = catalogue[id];
    // A message without ICU syntax is its own text. Parsing a first one takes a short command a tenth of its time.
    if (typeof source === 'string' && !/[{']/.test(source)) return source;
    let message = parsed.get(id);
    if (!message) {
      message = new IntlMessageFormat(source, locale, undefined, { ignoreTag: true });
      parsed.set(id, message);
    }
    const values = Object.entries(params).map(([name, value]) => [
      name,
      typeof value === 'object' ? format(value.id as Id, value.params) : value,
    ]);
    return message.format({ ...Object.fromEntries(values), ...elements });
  }
  return format as Format<Id>;
}
