import type { RefObject } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { t } from '../text.js';

/** A browser words its file input in its own language, not the page's, so the input lies unseen over its label. */
export function FileChoice(props: {
  label: string;
  accept?: string;
  input?: RefObject<HTMLInputElement | null>;
  /** For a file that waits until its form is sent. */
  showsName?: boolean;
  choose(file: File | undefined): unknown;
}) {
  const [name, setName] = useState<string>();
  const own = useRef<HTMLInputElement>(null);
  const input = props.input ?? own;
  const take = () => {
    const file = input.current?.files?.[0];
    if (props.showsName) setName(file?.name);
    props.choose(file);
  };
  return (
    <label
      class="drop"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        const files = event.dataTransfer?.files;
        if (!input.current || !files?.[0]) return;
        input.current.files = files;
        take();
      }}
    >
      {props.label}
      <input ref={input} type="file" title="" accept={props.accept} onChange={take} />
      <bdi aria-hidden="true">{name ?? t('action.choose-file')}</bdi>
    </label>
  );
}
