import { useMemo } from 'preact/hooks';
import type { Welcome as Model } from '../../src/protocol/chat';
import { layerTitle } from '../../src/protocol/diagram';
import type { Failure } from '../../src/protocol/transcript';
import { Icon, Spinner } from '../shared/controls';
import { ask, send } from './connection';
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
      {model && <Starters model={model} blocker={blocker} />}
      {blocker && <FailureCard failure={blocker} />}
      {model && <Layers model={model} />}
      {!model && <Tour />}
    </div>
  );
}

function Summary({ model }: { model: Model }) {
  const facts = [count(model.elements, 'element'), count(model.links, 'link')];
  if (model.specVersion) facts.push(`spec ${model.specVersion}`);
  return (
    <section>
      <h2>{model.name}</h2>
      <p class="muted">{facts.join(' · ')}</p>
      {model.description && <p class="clamp">{model.description}</p>}
      {model.changeset && (
        <p class="fact">
          <Icon name="diff" />
          <button class="text-button" onClick={() => send('/changeset')}>
            Changeset {model.changeset} is active
          </button>
        </p>
      )}
      <Drift model={model} />
      {model.problems > 0 && (
        <p class="fact">
          <Icon name="warning" />
          <button class="text-button" onClick={() => send('/check')}>
            {count(model.problems, 'problem')} in the model’s files
          </button>
        </p>
      )}
      <Tour />
    </section>
  );
}

function Layers({ model }: { model: Model }) {
  const layers = model.layers.filter((layer) => layer.count > 0);
  return (
    <ul class="layers" aria-label="Elements by layer">
      {layers.map(({ name, count }) => (
        <li key={name} data-layer={name}>
          <button title={`List the ${layerTitle(name)} layer`} onClick={() => send(`/list ${name}`)}>
            <span class="dot" />
            {layerTitle(name)} <span class="muted">{count}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function Tour() {
  return (
    <p class="fact">
      <Icon name="mortar-board" />
      <button class="text-button" onClick={() => ask('view.run', { action: 'getStarted' })}>
        Take the tour
      </button>
    </p>
  );
}

/** How old the model is, and how much of it no longer matches the code. */
function Drift({ model: { age, drift } }: { model: Model }) {
  const isCurrent = age?.commits === 0 && !age.isLowerBound;
  const ago = age && `${age.isLowerBound ? 'at least ' : ''}${count(age.commits, 'commit')} ago`;
  const { gone = 0, outdated = 0 } = drift ?? {};
  const faults = [
    gone > 0 && `${count(gone, 'element')} ${gone === 1 ? 'describes' : 'describe'} code that is gone`,
    outdated > 0 &&
      `${gone > 0 ? outdated : count(outdated, 'element')} ${outdated === 1 ? 'has' : 'have'} an outdated source`,
  ].filter(Boolean);
  return (
    <>
      {age && (
        <p class="fact">
          <Icon name="history" />
          <span>Last changed {isCurrent ? 'in the latest commit' : ago}</span>
        </p>
      )}
      {faults.length > 0 && (
        <p class="fact">
          <Icon name="warning" />
          <button class="text-button" onClick={() => send('/drift')}>
            {faults.join(', and ')}
          </button>
        </p>
      )}
    </>
  );
}

function Starters({ model, blocker }: { model: Model; blocker: Failure | undefined }) {
  const hasAgent = !blocker;
  // One id for all, so that no two starters are sent together.
  const messageId = useMemo(() => crypto.randomUUID(), []);
  return (
    <section class="starters" aria-label="Starter questions">
      {blocker && <NoAgent isOff={blocker.kind === 'untrusted'} />}
      {model.starters.map(({ question, chips, command }) => (
        <button
          key={question}
          title={hasAgent ? undefined : command}
          onClick={() => (hasAgent ? send(question, chips, messageId) : send(command))}
        >
          {question}
        </button>
      ))}
    </section>
  );
}

/** The card with the remedy comes after the starters, which it would push out of a sidebar's view. */
function NoAgent({ isOff }: { isOff: boolean }) {
  const showRemedy = () => {
    const card = document.querySelector('.welcome .failure');
    card?.querySelector<HTMLElement>('.actions > *')?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: 'nearest' });
  };
  return (
    <p class="fact">
      <Icon name="warning" />
      <span>
        {isOff ? 'The agent is off' : 'There is no agent'}, so these run a query.{' '}
        <button class="text-button" onClick={showRemedy}>
          {isOff ? 'Turn it on' : 'Set one up'}
        </button>
      </span>
    </p>
  );
}
