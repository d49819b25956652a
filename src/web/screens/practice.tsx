import { useRef, useState } from 'preact/hooks';
import type { Exercise, MissedCard, Reply } from '../../protocol/messages.js';
import { Button, Form } from '../parts/form.js';
import { Bar, Card, Title } from '../parts/layout.js';
import { Missed } from '../parts/missed.js';
import { AnswerBox, Prompt, Verdict } from '../parts/question.js';
import { DeckChoice, termsOf } from '../parts/terms.js';
import { ask } from '../state/connection.js';
import { complain } from '../state/notices.js';

interface Drill {
  /** Each missed word comes once more, after the `planned` ones. */
  queue: Exercise[];
  planned: number;
  index: number;
  missed: MissedCard[];
  last?: Reply<'review'> & { word: string };
}

export function Practice() {
  const [drill, setDrill] = useState<Drill | null>(() =>
    JSON.parse(sessionStorage.getItem('drill') ?? 'null'),
  );
  const isAsking = useRef(false);
  const keep = (next: Drill | null) => {
    sessionStorage.setItem('drill', JSON.stringify(next));
    setDrill(next);
  };
  if (!drill)
    return <Start begin={(queue) => keep({ queue, planned: queue.length, index: 0, missed: [] })} />;
  const { queue, planned, index, missed, last } = drill;
  const exercise = queue[index];
  if (!exercise) {
    const answered = Math.min(index, planned);
    return (
      <div class="stage">
        <Title class="banner won">{`${answered - missed.length} of ${answered} right`}</Title>
        <Verdict last={last} />
        <div class="actions centred">
          <Button class="primary" run={() => keep(null)}>
            Practise more
          </Button>
        </div>
        <Missed missed={missed} />
      </div>
    );
  }
  const review = async (text: string) => {
    const { deck, word } = exercise;
    const verdict = await ask('review', { deck, word, text });
    const comesBack = index < planned && verdict.verdict !== 'right';
    keep({
      planned,
      queue: comesBack ? [...queue, exercise] : queue,
      index: index + 1,
      missed: comesBack ? [...missed, { word, answers: verdict.answers, typed: text.trim() }] : missed,
      last: { ...verdict, word },
    });
  };
  const submit = async (text: string) => {
    if (isAsking.current) return;
    isAsking.current = true;
    await review(text).catch(complain);
    isAsking.current = false;
  };
  return (
    <div class="stage">
      <Title class="unseen">Practice</Title>
      <section class="card stack">
        <Bar share={index / queue.length} />
        <Prompt {...exercise} index={index} words={queue.length} />
        <AnswerBox {...exercise} submit={submit} />
        <Verdict last={last} />
      </section>
      <Button class="plain" run={() => keep(index > 0 ? { ...drill, queue: [] } : null)}>
        Stop
      </Button>
    </div>
  );
}

function Start({ begin }: { begin(exercises: Exercise[]): void }) {
  return (
    <div class="stage">
      <Title>Practice</Title>
      <Card title="Words come back just before you forget them">
        <Form
          submit={async (field) => {
            const { exercises } = await ask('practice', termsOf(field));
            if (exercises.length === 0)
              throw new Error('Nothing is due, and you have met every word here. Try another deck or level.');
            begin(exercises);
          }}
        >
          <DeckChoice anyDeck="Whatever is due" />
          <button type="submit" class="primary">
            Start
          </button>
        </Form>
      </Card>
    </div>
  );
}
