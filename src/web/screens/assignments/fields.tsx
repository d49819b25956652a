import { MAX_TEST_MINUTES, type PupilName } from '../../../protocol/assignments.js';
import { Field, type Fields } from '../../parts/form.js';
import { t } from '../../text.js';

/** A row of buttons of which one is chosen. */
export function Choice<Value extends string>(props: {
  label: string;
  name: string;
  options: [value: Value, text: string][];
  value: Value;
  choose(value: NoInfer<Value>): void;
}) {
  return (
    <fieldset class="modes in-one-row" aria-label={props.label}>
      {props.options.map(([value, text]) => (
        <label key={value}>
          <input
            type="radio"
            name={props.name}
            checked={value === props.value}
            onChange={() => props.choose(value)}
          />
          <span>{text}</span>
        </label>
      ))}
    </fieldset>
  );
}

type Pupil = PupilName & { extraMinutes?: number };

export function TimeLimitField({ minutes }: { minutes?: number }) {
  return (
    <Field
      label={t('assign.minutes')}
      name="minutes"
      type="number"
      min={1}
      max={MAX_TEST_MINUTES}
      defaultValue={minutes}
      placeholder={t('assign.no-limit')}
      required={minutes !== undefined}
    />
  );
}

export function ExtraTimeFields({ pupils }: { pupils: Pupil[] }) {
  return (
    <details>
      <summary>{t('assign.extra-time')}</summary>
      <div class="fields">
        {pupils.map(({ pupil, name, extraMinutes }) => (
          <Field
            key={name}
            label={t('assign.extra-for', { name: pupil })}
            name={`extra ${name}`}
            type="number"
            min={0}
            max={MAX_TEST_MINUTES}
            defaultValue={extraMinutes}
            required={false}
          />
        ))}
      </div>
    </details>
  );
}

/** The time limit, and the extra time that differs from what the pupils have. */
export function timeOf(field: Fields, pupils: Pupil[]) {
  return {
    minutes: Number(field('minutes')) || undefined,
    extraTime: pupils.flatMap(({ name, extraMinutes = 0 }) => {
      const minutes = Number(field(`extra ${name}`));
      return minutes === extraMinutes ? [] : { name, minutes };
    }),
  };
}
