/** The agent's multiple-choice questions. */
import { useSignal } from '@preact/signals';
import type { Question } from '../../../src/protocol/agent';
import type { ApprovalAnswer } from '../../../src/protocol/chat';
import { Button, TextField } from '../../shared/controls';

interface Choice {
  labels: string[];
  other: string;
}

const NOTHING: Choice = { labels: [], other: '' };

export function QuestionForm(props: {
  name: string;
  questions: Question[];
  answer: (answer: ApprovalAnswer) => void;
}) {
  const { name, questions, answer } = props;
  const choices = useSignal(questions.map(() => NOTHING));
  const texts = choices.value.map(({ labels, other }) =>
    [...labels, other.trim()].filter(Boolean).join(', '),
  );
  const submit = () => {
    const answers = Object.fromEntries(
      questions.map(({ question }, index) => [question, texts[index] ?? '']),
    );
    answer({ decision: 'allow', answers });
  };
  return (
    <section class="card approval" role="group" aria-label="Questions from the agent">
      {questions.map((question, index) => (
        <Field
          key={index}
          name={`${name}-${index}`}
          question={question}
          choice={choices.value[index] ?? NOTHING}
          choose={(choice) => (choices.value = choices.value.with(index, choice))}
        />
      ))}
      <div class="actions">
        <Button disabled={texts.includes('')} onClick={submit}>
          Answer
        </Button>
        <Button
          secondary
          onClick={() => answer({ decision: 'deny', reason: 'The user skipped the question.' })}
        >
          Skip
        </Button>
      </div>
    </section>
  );
}

function Field(props: {
  name: string;
  question: Question;
  choice: Choice;
  choose: (choice: Choice) => void;
}) {
  const { name, question, choice, choose } = props;
  const toggle = (label: string, on: boolean) => {
    const rest = choice.labels.filter((other) => other !== label);
    choose(
      question.multiple
        ? { ...choice, labels: on ? [...rest, label] : rest }
        : { labels: [label], other: '' },
    );
  };
  return (
    <fieldset>
      <legend>{question.question}</legend>
      {question.options.map(({ label, description }) => (
        <label key={label} class="choice">
          <input
            type={question.multiple ? 'checkbox' : 'radio'}
            name={name}
            checked={choice.labels.includes(label)}
            onChange={(event) => toggle(label, event.currentTarget.checked)}
          />
          <span>
            {label}
            {description && <span class="muted">{description}</span>}
          </span>
        </label>
      ))}
      <TextField
        label="Something else"
        value={choice.other}
        onInput={(other) => choose({ labels: question.multiple ? choice.labels : [], other })}
      />
    </fieldset>
  );
}
