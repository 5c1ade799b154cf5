/** Runs a query as it would be typed on a command line. */
import { inputFromLine, queryNamed } from '../../src/queries/catalogue';
import { serviceFor } from './modelFolder';

export function ask(root: string, line: string) {
  const [name = ''] = line.split(' ');
  return serviceFor(root).query(name, inputFromLine(queryNamed(name)!, line.slice(name.length)));
}
