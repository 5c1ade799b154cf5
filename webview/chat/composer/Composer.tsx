import { useComputed, useSignal, useSignalEffect, untracked } from '@preact/signals';
import type { PermissionMode } from '../../../src/protocol/agent';
import type { Setup } from '../../../src/protocol/chat';
import { commandNameOf } from '../../../src/protocol/commands';
import { Button, Dropdown, Icon, IconButton } from '../../shared/controls';
import { ask, here, send } from '../connection';
import { requestError, conversationId, isHelpShown, running, setup } from '../state';
import { AgentName } from './AgentName';
import { Attachments } from './Attachments';
import { chips, draft, explainOffer, focusRequests } from './draft';
import { Help } from './Help';
import { MessageBox } from './MessageBox';

const MODES: { value: PermissionMode; label: string; title: string }[] = [
  { value: 'readOnly', label: 'Read only', title: 'The agent can query and read, and nothing else' },
  { value: 'ask', label: 'Ask first', title: 'Commands that could change something wait for you' },
  { value: 'bypass', label: 'Bypass', title: 'The agent runs any command without asking' },
];

export function Composer() {
  const empty = useComputed(() => draft.value.trim() === '').value;
  const explain = chips.value.length > 0 ? explainOffer.value : undefined;
  // A page can be typed in before the host has named its conversation. Enter then takes effect once it has.
  const isSubmitWaiting = useSignal(false);
  const submit = () => {
    if (conversationId.peek()) sendDraft();
    else isSubmitWaiting.value = draft.peek().trim() !== '';
  };
  useSignalEffect(() => {
    if (!conversationId.value || !isSubmitWaiting.value) return;
    isSubmitWaiting.value = false;
    untracked(sendDraft);
  });
  return (
    <div class="composer">
      {requestError.value && (
        <div class="banner error" role="alert">
          <Icon name="error" />
          <span>{requestError.value}</span>
          <IconButton icon="close" label="Dismiss" onClick={() => (requestError.value = undefined)} />
        </div>
      )}
      {isHelpShown.value && <Help />}
      {setup.value && <Warnings {...setup.value} />}
      {setup.value && <OtherModelOffer {...setup.value} />}
      {explain && (
        <div class="offer">
          <Button onClick={() => sendWithChips(explain)}>Explain this</Button>
          <span class="muted">or ask your own question</span>
        </div>
      )}
      <div class="input">
        <Attachments />
        <MessageBox submit={submit} />
        <div class="toolbar">
          {setup.value && <Pickers {...setup.value} />}
          <span class="spacer" />
          {running.value && <IconButton icon="stop-circle" label="Stop" onClick={stop} />}
          {!(running.value && empty) && (
            <IconButton icon="send" label="Send" disabled={empty} onClick={submit} />
          )}
        </div>
      </div>
      {setup.value && <Footer {...setup.value} />}
    </div>
  );
}

function sendDraft(): void {
  const message = draft.peek().trim();
  if (!message) return;
  draft.value = '';
  sendWithChips(message);
}

function sendWithChips(message: string): void {
  // A query takes no attachments, so they wait for the next question.
  const taken = commandNameOf(message) === undefined ? chips.peek() : [];
  if (taken.length > 0) {
    chips.value = [];
    explainOffer.value = undefined;
  }
  send(message, taken);
  focusRequests.value++;
}

function stop(): void {
  ask('chat.cancel', here());
  focusRequests.value++;
}

function Warnings({ permissions, runningUnder }: Setup) {
  return (
    <>
      {(permissions === 'bypass' || runningUnder === 'bypass') && (
        <p class="banner warning">
          <Icon name="warning" />
          <span>Approvals are bypassed: the agent runs any command without asking.</span>
        </p>
      )}
      {runningUnder && (
        <p class="notice">
          <Icon name="info" />
          <span>The new mode applies from your next message.</span>
        </p>
      )}
    </>
  );
}

function OtherModelOffer({ model, otherModel }: Setup) {
  if (!otherModel) return null;
  return (
    <p class="notice">
      <Icon name="info" />
      <span>
        This chat stays with {model?.name ?? 'its model'}.{' '}
        <button class="text-button" onClick={() => ask('view.run', { action: 'newChat' })}>
          New chat about {otherModel}
        </button>
      </span>
    </p>
  );
}

function Pickers({ permissions, agent }: Setup) {
  const models = agent.models.map(({ id, name, description }) => ({
    value: id,
    label: name.replace(' (recommended)', ''),
    title: description,
  }));
  if (agent.model && !models.some(({ value }) => value === agent.model)) {
    models.push({ value: agent.model, label: agent.model, title: undefined });
  }
  return (
    <>
      <Dropdown
        label="Permissions"
        class="mode"
        position="above"
        value={permissions}
        options={MODES}
        onChange={(mode) => ask('view.setPermissions', { mode })}
      />
      {models[0] && (
        <Dropdown
          key={models.map(({ value }) => value).join()}
          label="Language model"
          class="model"
          position="above"
          value={agent.model ?? models[0].value}
          options={models}
          onChange={(model) => ask('chat.setModel', { ...here(), model })}
        />
      )}
    </>
  );
}

function Footer({ agent, model, obstacle }: Setup) {
  return (
    <div class="footer">
      <p>
        <AgentName agent={agent} obstacle={obstacle} />
        {agent.billing && <span title="The sign-in that is billed"> · {agent.billing}</span>}
        {model && <span title="The architecture model of this chat"> · {model.name}</span>}
      </p>
      {agent.caveat && <p class="caveat">{agent.caveat}</p>}
    </div>
  );
}
