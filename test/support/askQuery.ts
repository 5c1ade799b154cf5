/** Runs a query as it would be typed on a command line. */
import { inputFromWords, queryNamed, splitWords } from '../../src/queries/catalogue';
import { serviceFor } from './modelFolder';

export function ask(root: string, line: string) {
  const [name = '', ...words] = splitWords(line);
  return serviceFor(root).query(name, inputFromWords(queryNamed(name)!, words));
}
