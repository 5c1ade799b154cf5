/** The tab that shows one Mermaid diagram of an answer large. */
import { render } from 'preact';
import '../../shared/base.css';
import './figure.css';
import { errorMessage } from '../../../src/base/errors';
import type { FigureProtocol } from '../../../src/protocol/figure';
import { connectToHost, savedState } from '../../shared/host';
import { Figure } from './Figure';

const root = document.body.appendChild(document.createElement('main'));

connectToHost<FigureProtocol>(() => undefined)
  .request('figure.load', {})
  .then(
    ({ source }) => {
      savedState.set({ source });
      render(<Figure source={source} />, root);
    },
    (error: unknown) =>
      render(<p role="alert">{errorMessage(error)} Open the diagram again from the chat.</p>, root),
  );
