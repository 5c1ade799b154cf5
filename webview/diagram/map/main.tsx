import { render } from 'preact';
import { Spinner } from '../../shared/controls';
import '../../shared/base.css';
import '../page.css';
import '../picture.css';
import './map.css';
import { MapCanvas } from './MapCanvas';
import { MapDetails } from './MapDetails';
import { MapToolbar } from './MapToolbar';
import { failure, layout, map, start } from './state';

const EMPTY = 'This model has no elements yet. Map This Repository proposes the first.';

function Page() {
  const shown = map.value;
  const notice = failure.value ?? (shown?.graph.layers.length === 0 ? EMPTY : undefined);
  return (
    <main>
      {shown && <MapToolbar map={shown} />}
      {notice && <p role="alert">{notice}</p>}
      {!shown && !notice && (
        <p role="status" class="loading">
          <Spinner /> Reading the model…
        </p>
      )}
      {shown && layout.value && (
        <>
          <MapCanvas layout={layout.value} />
          <MapDetails layout={layout.value} graph={shown.graph} />
        </>
      )}
    </main>
  );
}

render(<Page />, document.body);
void start();
