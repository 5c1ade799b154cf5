import { useSignal } from '@preact/signals';
import type { ApprovalAnswer } from '../../../src/protocol/chat';
import type { ApprovalEntry } from '../../../src/protocol/transcript';
import { revealHidden, revealHiddenInLine } from '../../../src/protocol/visible';
import { Button, Icon, TextField } from '../../shared/controls';
import { focusRequests } from '../composer/draft';
import { ask, here } from '../connection';
import { Diffs } from './Diffs';
import { inputText, Output } from './Output';
import { QuestionForm } from './QuestionForm';

const OUTCOMES = {
  allow: { icon: 'check', label: 'Allowed' },
  allowForChat: { icon: 'check-all', label: 'Allowed for this chat' },
  deny: { icon: 'circle-slash', label: 'Denied' },
  withdrawn: { icon: 'discard', label: 'No longer needed' },
};

export function Approval({ entry }: { entry: ApprovalEntry }) {
  const reason = useSignal('');
  const answer = (given: ApprovalAnswer) => {
    ask('chat.permission.answer', { ...here(), request_id: entry.id, ...given });
    focusRequests.value++;
  };
  if (entry.state !== 'waiting') {
    const { icon, label } = OUTCOMES[entry.state];
    const answers = Object.entries(entry.answers ?? {}).map(([asked, chosen]) => `${asked} ${chosen}`);
    // The row above may be that of another call, as an agent can make several at once.
    const subject = revealHiddenInLine(entry.command ?? entry.tool);
    return (
      <p class="notice verdict">
        <Icon name={icon} />
        {answers.length > 0 ? (
          <span>{answers.join('\n')}</span>
        ) : (
          <span>
            <span class="ellipsis" title={subject}>
              {label}: {subject}
            </span>
            {entry.reason}
          </span>
        )}
      </p>
    );
  }
  if (entry.questions) return <QuestionForm name={entry.id} questions={entry.questions} answer={answer} />;

  const input = entry.command ?? inputText(entry.input);
  const deny = () => answer({ decision: 'deny', reason: reason.value.trim() || undefined });
  return (
    <section class="card approval" role="group" aria-label="Approval needed">
      <div class="card-head">
        <Icon name="shield" />
        <strong>
          {entry.command === undefined ? `Allow ${revealHiddenInLine(entry.tool)}?` : 'Run this command?'}
        </strong>
      </div>
      {input !== '{}' && <Output text={revealHidden(input)} />}
      <Diffs diffs={entry.diffs} />
      <div class="actions">
        <Button onClick={() => answer({ decision: 'allow' })}>Allow</Button>
        <Button
          secondary
          title="Allow exactly this again, without asking, until the window closes"
          onClick={() => answer({ decision: 'allowForChat' })}
        >
          Allow for this chat
        </Button>
      </div>
      <div class="actions deny">
        <TextField
          label="Reason (optional)"
          value={reason.value}
          onInput={(text) => (reason.value = text)}
          onEnter={deny}
        />
        <Button secondary onClick={deny}>
          Deny
        </Button>
      </div>
    </section>
  );
}
