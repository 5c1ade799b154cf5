import { useMemo } from 'preact/hooks';
import type { Welcome as Model } from '../../src/protocol/chat';
import { Icon, Spinner } from '../shared/controls';
import { send } from './connection';
import { FailureCard } from './entries/FailureCard';
import { count } from './format';
import { setup } from './state';

export function Welcome() {
  if (!setup.value) {
    return (
      <div class="progress">
        <Spinner /> Reading the model…
      </div>
    );
  }
  const { model, obstacle: blocker } = setup.value;
  return (
    <div class="welcome">
      {model && <Summary model={model} />}
      {blocker && <FailureCard failure={blocker} />}
      {model && <Starters model={model} />}
    </div>
  );
}

function Summary({ model }: { model: Model }) {
  const facts = [count(model.elements, 'element'), count(model.links, 'link')];
  if (model.specVersion) facts.push(`spec ${model.specVersion}`);
  const layers = model.layers.filter((layer) => layer.count > 0);
  return (
    <section>
      <h2>{model.name}</h2>
      <p class="muted">{facts.join(' · ')}</p>
      {model.description && <p class="clamp">{model.description}</p>}
      <ul class="layers" aria-label="Elements by layer">
        {layers.map(({ name, count }) => (
          <li key={name} data-layer={name}>
            <button title={`List the ${name} layer`} onClick={() => send(`/list ${name}`)}>
              <span class="dot" />
              {name} <span class="muted">{count}</span>
            </button>
          </li>
        ))}
      </ul>
      {model.changeset && (
        <p class="fact">
          <Icon name="diff" />
          <button class="text-button" onClick={() => send('/changeset')}>
            Changeset {model.changeset} is applied
          </button>
        </p>
      )}
      {model.problems > 0 && (
        <p class="fact">
          <Icon name="warning" />
          <button class="text-button" onClick={() => send('/check')}>
            {count(model.problems, 'problem')} in the model’s files
          </button>
        </p>
      )}
    </section>
  );
}

function Starters({ model }: { model: Model }) {
  // One id for all, so that no two starters are sent together.
  const messageId = useMemo(() => crypto.randomUUID(), []);
  return (
    <section class="starters" aria-label="Starter questions">
      {model.starters.map(({ question, chips }) => (
        <button key={question} onClick={() => send(question, chips, messageId)}>
          {question}
        </button>
      ))}
    </section>
  );
}
