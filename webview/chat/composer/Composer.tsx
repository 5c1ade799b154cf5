import { useComputed, useSignal, useSignalEffect, untracked } from '@preact/signals';
import type { PermissionMode } from '../../../src/protocol/agent';
import type { Setup } from '../../../src/protocol/chat';
import { commandNameOf } from '../../../src/protocol/commands';
import { takesNoImagesMessage } from '../../../src/protocol/images';
import { Button, Dropdown, Icon, IconButton } from '../../shared/controls';
import { ask, here, send } from '../connection';
import { addingCount, imageNotice } from '../images/addImages';
import { AttachImageButton } from '../images/AttachImageButton';
import { useImageInput } from '../images/useImageInput';
import { requestError, conversationId, isHelpShown, running, setup } from '../state';
import { AgentName } from './AgentName';
import { Attachments } from './Attachments';
import { chips, draft, draftImages, explainOffer, focusRequests } from './draft';
import { Help } from './Help';
import { MessageBox } from './MessageBox';

const MODES: { value: PermissionMode; label: string; title: string }[] = [
  { value: 'readOnly', label: 'Read only', title: 'The agent can query and read, and nothing else' },
  { value: 'ask', label: 'Ask first', title: 'Commands that could change something wait for you' },
  { value: 'bypass', label: 'Bypass', title: 'The agent runs any command without asking' },
];

export function Composer() {
  const empty = useComputed(isEmpty).value;
  const isDragging = useImageInput();
  const explain = chips.value.length > 0 ? explainOffer.value : undefined;
  // A page can be typed in before the host has named its conversation, or stored an image. Enter then takes effect
  // once it has, unless the image was refused.
  const isSubmitWaiting = useSignal(false);
  const submit = () => {
    if (isReady()) sendDraft();
    else isSubmitWaiting.value = !isEmpty();
  };
  useSignalEffect(() => {
    if (!isReady() || !isSubmitWaiting.value) return;
    isSubmitWaiting.value = false;
    if (!requestError.peek()) untracked(sendDraft);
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
      <ImageNotices />
      {explain && (
        <div class="offer">
          <Button onClick={() => sendWithChips(explain)}>Explain this</Button>
          <span class="muted">or ask your own question</span>
        </div>
      )}
      <div class="input">
        {isDragging && (
          <div class="drop-target">
            <Icon name="file-media" /> Drop to attach
          </div>
        )}
        <Attachments />
        <MessageBox submit={submit} />
        <div class="toolbar">
          {setup.value && <Pickers {...setup.value} />}
          <span class="spacer" />
          <AttachImageButton />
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

function isEmpty(): boolean {
  return draft.value.trim() === '' && draftImages.value.length + addingCount.value === 0;
}

function isReady(): boolean {
  return conversationId.value !== '' && addingCount.value === 0;
}

function sendDraft(): void {
  const message = draft.peek().trim();
  if (isEmpty()) return;
  // The question goes first, as it would wait behind the messages that the other changes send to the host.
  sendWithChips(message);
  imageNotice.value = undefined;
  draft.value = '';
}

function sendWithChips(message: string): void {
  // A query takes no attachments, so they wait for the next question.
  const taken = commandNameOf(message) === undefined ? chips.peek() : [];
  send(message, taken);
  if (taken.length > 0) {
    chips.value = [];
    explainOffer.value = undefined;
  }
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

function ImageNotices() {
  const agent = setup.value?.agent;
  const isRefused = agent?.takesImages === false && draftImages.value.length > 0 && !requestError.value;
  const text = isRefused ? takesNoImagesMessage(agent.name) : imageNotice.value;
  if (!text) return null;
  return (
    <p class="notice" role="status">
      <Icon name={isRefused ? 'warning' : 'info'} />
      <span>{text}</span>
    </p>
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

function Footer({ agent, model }: Setup) {
  return (
    <div class="footer">
      <p>
        <AgentName agent={agent} />
        {agent.billing && <span title="The sign-in that is billed"> · {agent.billing}</span>}
        {model && <span title="The architecture model of this chat"> · {model.name}</span>}
      </p>
      {agent.caveat && <p class="caveat">{agent.caveat}</p>}
    </div>
  );
}
