import { render } from 'preact';
import '../shared/base.css';
import { Canvas } from './Canvas';
import { Details } from './Details';
import './page.css';
import './picture.css';
import { diagram, failure, load } from './state';
import { Toolbar } from './Toolbar';

function Page() {
  const shown = diagram.value;
  const gone = shown?.nodes.length === 0 ? shown.view.id : undefined;
  const notice =
    failure.value ?? (gone && `${gone} is not in the model now. Run Show Impact… to pick another.`);
  return (
    <main>
      {shown && <Toolbar diagram={shown} />}
      {notice && <p role="alert">{notice}</p>}
      {shown && !gone && (
        <>
          <Canvas />
          <Details diagram={shown} />
        </>
      )}
    </main>
  );
}

render(<Page />, document.body);
void load();
