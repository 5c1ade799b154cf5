/** Holds one-call answers on `viewer-0.8` to answers worked out here, straight from its YAML. */
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { MODEL, serviceFor } from '../support/modelFolder';

interface Entry {
  id: string;
  path: string;
  type: string;
  attributes?: Record<string, unknown>;
}

const root = path.resolve(process.env.DRBOT_MODELS ?? '', 'viewer-0.8');
const read = (file: string) => parse(readFileSync(path.join(root, MODEL, file), 'utf8'));
const elements = readdirSync(path.join(root, MODEL), { recursive: true, encoding: 'utf8' })
  .filter((file) => /^\d\d_.*\.yaml$/.test(file))
  .flatMap((file) => Object.values<Entry>(read(file) ?? {}));
const byName = new Map(elements.flatMap((each) => [each.id, each.path].map((name) => [name, each] as const)));
const links = (read('relationships.yaml') as Record<string, string>[]).map((row) => ({
  source: byName.get(row.source!)!,
  predicate: row.predicate!,
  target: byName.get(row.target!)!,
}));

const ofType = (type: string) => elements.filter((each) => each.type === type);
const targetsOf = (source: Entry, predicate?: string) =>
  links
    .filter((link) => link.source === source && (predicate ?? link.predicate) === link.predicate)
    .map(({ target }) => target);
const sourcesOf = (target: Entry) =>
  links.filter((link) => link.target === target).map(({ source }) => source);

async function expectAnswer(statement: string, expected: unknown[][]) {
  const { data } = await serviceFor(root).query('sql', { statement, limit: 1000 });
  const lines = (rows: unknown[][]) => rows.map((row) => JSON.stringify(row)).sort();
  expect(expected, 'the answer worked out from the YAML').not.toEqual([]);
  expect(lines(data.rows)).toEqual([...new Set(lines(expected))]);
  expect(data.hints).toEqual([]);
}

it('services that are not synchronous', () =>
  expectAnswer(
    "SELECT id FROM elements WHERE type = 'applicationservice' AND attributes ->> 'serviceType' IS NOT 'synchronous'",
    ofType('applicationservice')
      .filter((each) => each.attributes?.serviceType !== 'synchronous')
      .map((each) => [each.path]),
  ));

it('counts by type and attribute', () => {
  const prioritised = elements.filter((each) => each.attributes?.priority !== undefined);
  return expectAnswer(
    "SELECT type, attributes ->> 'priority' AS priority, count(*) FROM elements WHERE priority IS NOT NULL GROUP BY 1, 2",
    prioritised.map(({ type, attributes }) => [
      type,
      attributes?.priority,
      prioritised.filter(
        (other) => other.type === type && other.attributes?.priority === attributes?.priority,
      ).length,
    ]),
  );
});

it('operations that reference a service that realizes a business service', () =>
  expectAnswer(
    `SELECT a.source, a.target, b.target FROM links a JOIN links b ON b.source = a.target
     WHERE a.source LIKE 'api.operation.%' AND a.predicate = 'references' AND b.predicate = 'realizes'
       AND a.target LIKE 'application.applicationservice.%' AND b.target LIKE 'business.businessservice.%'`,
    ofType('operation').flatMap((operation) =>
      targetsOf(operation, 'references')
        .filter(({ type }) => type === 'applicationservice')
        .flatMap((service) =>
          targetsOf(service, 'realizes')
            .filter(({ type }) => type === 'businessservice')
            .map((business) => [operation.path, service.path, business.path]),
        ),
    ),
  ));

it('a matrix of requirements, services and tests', () => {
  const pathsOr = (entries: Entry[]) => (entries.length > 0 ? entries.map((each) => each.path) : [null]);
  return expectAnswer(
    `SELECT DISTINCT r.id, s.source, t.source FROM elements r
     LEFT JOIN links s ON s.target = r.id AND s.source IN (SELECT id FROM elements WHERE type LIKE '%service')
     LEFT JOIN links t ON t.target = r.id AND t.source LIKE 'testing.%' AND t.via = 'declared'
     WHERE r.type = 'requirement'`,
    ofType('requirement').flatMap((requirement) => {
      const services = pathsOr(sourcesOf(requirement).filter(({ type }) => type.endsWith('service')));
      const tests = pathsOr(sourcesOf(requirement).filter((each) => each.path.startsWith('testing.')));
      return services.flatMap((service) => tests.map((test) => [requirement.path, service, test]));
    }),
  );
});

it('elements in a cycle', () => {
  const reachesItself = (start: Entry) => {
    const reached = new Set(targetsOf(start));
    for (const element of reached) for (const next of targetsOf(element)) reached.add(next);
    return reached.has(start);
  };
  return expectAnswer(
    `WITH RECURSIVE declared AS (SELECT * FROM links WHERE via = 'declared'),
     r(a, b) AS (SELECT source, target FROM declared UNION SELECT a, target FROM r JOIN declared ON source = b)
     SELECT a FROM r WHERE a = b`,
    elements.filter(reachesItself).map((each) => [each.path]),
  );
});

it('threats with no mitigation', () => {
  const mitigated = new Set(
    links.filter(({ predicate }) => predicate === 'mitigates').map(({ target }) => target),
  );
  return expectAnswer(
    "SELECT id, id NOT IN (SELECT target FROM links WHERE predicate = 'mitigates') AS is_open FROM elements WHERE type = 'threat'",
    ofType('threat').map((threat) => [threat.path, Number(!mitigated.has(threat))]),
  );
});
