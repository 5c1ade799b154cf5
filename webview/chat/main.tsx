/** The chat page. The host owns the conversation; this shows it. */
import { render } from 'preact';
import '../shared/base.css';
import './styles/page.css';
import './styles/entries.css';
import './styles/markdown.css';
import './styles/results.css';
import './results/groups.css';
import './results/table.css';
import './styles/composer.css';
import './images/images.css';
import { Composer } from './composer/Composer';
import { start } from './connection';
import { HoverCard } from './HoverCard';
import { guardInput } from './inputGuard';
import { copyIdsWithNames } from './markdown/copyIds';
import { announcement } from './state';
import { Transcript } from './Transcript';

function Page() {
  return (
    <main>
      <h1 class="visually-hidden">DrBot</h1>
      <Transcript />
      <Composer />
      <HoverCard />
      <Announcer />
    </main>
  );
}

/** The transcript is not a live region, or a screen reader would speak every token. This speaks for it. */
function Announcer() {
  const { count, text } = announcement.value;
  return (
    <div class="visually-hidden" role="status">
      <span key={count}>{text}</span>
    </div>
  );
}

guardInput();
copyIdsWithNames();
render(<Page />, document.body.appendChild(document.createElement('div')));
start();
