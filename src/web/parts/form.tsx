import type { ComponentChildren, ComponentProps } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { MAX_HISTORY } from '../../protocol/messages.js';
import { showError, showToast } from '../state/toasts.js';
import { errorText, t } from '../text.js';
import { useInView } from './in-view.js';
import { keepFocus } from './keys.js';

/** A field's text, by its name. */
export type Fields = (name: string) => string;

/** Takes one submission at a time, and shows why it was refused. */
export function Form(props: {
  class?: string;
  resets?: boolean;
  submit(field: Fields): Promise<unknown>;
  children: ComponentChildren;
}) {
  const [error, setError] = useState('');
  const [isBusy, setBusy] = useState(false);
  const alert = useInView<HTMLParagraphElement>(error);
  // Safari 15 does not tell which button submitted a form.
  const pressed = useRef<HTMLButtonElement | null>(null);
  return (
    <form
      class={props.class ?? 'stack'}
      aria-busy={isBusy}
      onClickCapture={({ target }) => {
        pressed.current = (target as Element).closest('button');
      }}
      onSubmit={(event) => {
        event.preventDefault();
        if (isBusy) return;
        const form = event.currentTarget;
        const data = new FormData(form);
        if (pressed.current?.name) data.set(pressed.current.name, pressed.current.value);
        setBusy(true);
        setError('');
        props
          .submit((name) => String(data.get(name) ?? ''))
          .then(
            () => props.resets && form.reset(),
            (reason) => setError(errorText(reason)),
          )
          .finally(() => setBusy(false));
      }}
    >
      {props.children}
      {error && (
        <p ref={alert} class="error" role="alert">
          {error}
        </p>
      )}
    </form>
  );
}

/** For text that a phone must leave as it was typed. */
export const VERBATIM = {
  autocomplete: 'off',
  autocapitalize: 'off',
  spellcheck: false,
  ...({ autoCorrect: 'off' } as object),
} as const;

export function Field({ label, ...input }: { label: string } & ComponentProps<'input'>) {
  return (
    <label>
      {label}
      <input {...VERBATIM} required {...input} />
    </label>
  );
}

/** One field with its button beside it. */
export function LineForm(props: { label: string; action: string; submit(text: string): Promise<unknown> }) {
  return (
    <Form class="inline" resets submit={(field) => props.submit(field('text').trim())}>
      <Field label={props.label} name="text" />
      <button type="submit">{props.action}</button>
    </Form>
  );
}

export function Button(props: {
  class?: string;
  label?: string;
  /** A click leaves the keyboard in the game. */
  keepsFocus?: boolean;
  run(): unknown;
  children: ComponentChildren;
}) {
  return (
    <button
      type="button"
      class={props.class}
      aria-label={props.label}
      onMouseDown={props.keepsFocus ? keepFocus : undefined}
      onClick={() => Promise.resolve(props.run()).catch(showError)}
    >
      {props.children}
    </button>
  );
}

/** Plain HTTP has no clipboard, and so no such button. */
export function CopyButton(props: { text: string; done: string; children: ComponentChildren }) {
  if (!isSecureContext) return null;
  const copy = () => navigator.clipboard.writeText(props.text).then(() => showToast(props.done));
  return (
    <Button class="small" keepsFocus run={copy}>
      {props.children}
    </Button>
  );
}

/** Doubles the length of a list of which the server holds more. */
export function ShowMore(props: { limit: number; total?: number; setLimit(limit: number): void }) {
  const { limit, total = 0, setLimit } = props;
  if (Math.min(total, MAX_HISTORY) <= limit) return null;
  return (
    <Button class="plain" run={() => setLimit(Math.min(2 * limit, MAX_HISTORY))}>
      {t('action.show-more')}
    </Button>
  );
}
