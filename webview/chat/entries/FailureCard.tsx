import type { ComponentChildren } from 'preact';
import type { ViewAction } from '../../../src/protocol/chat';
import type { Failure } from '../../../src/protocol/transcript';
import { Button, Icon } from '../../shared/controls';
import { ask, here } from '../connection';

const KINDS: Record<Failure['kind'], { title: string; actions: [ViewAction, string][] }> = {
  'no-model': {
    title: 'No model found',
    actions: [
      ['mapRepository', 'Map This Repository'],
      ['openSample', 'Open Sample Model'],
    ],
  },
  untrusted: { title: 'The agent is off', actions: [['trust', 'Manage Trust']] },
  unavailable: {
    title: 'No agent',
    actions: [
      ['selectAgent', 'Select Agent'],
      ['settings', 'Settings'],
    ],
  },
  'sign-in': { title: 'Sign-in needed', actions: [] },
  failed: { title: 'The answer failed', actions: [['showLog', 'Show Log']] },
};

interface Props {
  failure: Failure;
  /** True for an old failure, whose remedies no longer apply. */
  past?: boolean;
  children?: ComponentChildren;
}

export function FailureCard({ failure, past, children }: Props) {
  const { title, actions } = KINDS[failure.kind];
  const methods = past ? [] : (failure.signIn ?? []);
  return (
    <section class={`card failure ${failure.kind}`} role="group" aria-label={title}>
      <div class="card-head">
        <Icon name={failure.kind === 'failed' ? 'error' : 'warning'} />
        <strong>{title}</strong>
      </div>
      <p class="failure-text">{withCode(failure.message)}</p>
      {methods
        .filter((method) => !method.runnable)
        .map(({ id, name, description }) => (
          <p key={id} class="failure-text">
            <strong>{name}</strong> {withCode(description ?? '')}
          </p>
        ))}
      {!past && (
        <div class="actions">
          {methods
            .filter((method) => method.runnable)
            .map(({ id, name, description }) => (
              <Button
                key={id}
                title={description}
                onClick={() => ask('view.signIn', { ...here(), method_id: id })}
              >
                {name}
              </Button>
            ))}
          {children}
          {actions.map(([action, label], index) => (
            <Button
              key={action}
              secondary={index > 0 || failure.kind === 'failed'}
              onClick={() => ask('view.run', { action })}
            >
              {label}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}

/** Messages put commands and settings in backticks. */
function withCode(text: string): ComponentChildren {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}
