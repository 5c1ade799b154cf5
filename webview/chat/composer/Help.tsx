/** What `/help` shows. */
import { IconButton } from '../../shared/controls';
import { isHelpShown } from '../state';
import { allCommands } from './completions';
import { focusRequests } from './draft';

const KEYS = [
  { usage: 'Enter', summary: 'Send, or queue during an answer' },
  { usage: 'Shift+Enter', summary: 'Break the line' },
  { usage: '@', summary: 'Attach an element or a file' },
  { usage: 'Paste, or Shift+drop', summary: 'Attach an image' },
  { usage: 'Up', summary: 'Recall the last message' },
  { usage: 'Escape', summary: 'Stop the answer' },
];

export function Help() {
  const close = () => {
    isHelpShown.value = false;
    focusRequests.value++;
  };
  return (
    <section class="card help" role="group" aria-label="Help">
      <div class="card-head">
        <strong>Commands and keys</strong>
        <IconButton icon="close" label="Close help" onClick={close} />
      </div>
      <dl tabIndex={0}>
        {[...allCommands(), ...KEYS].map(({ usage, summary }) => (
          <div key={usage}>
            <dt>{usage}</dt>
            <dd class="muted">{summary}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
