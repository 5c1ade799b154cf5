/** A model as people type it: comments, quotes, braces, lists and links by UUID. */
import { MODEL } from '../../support/modelFolder';

export const TILL = 'application.applicationcomponent.till';
export const OVEN = 'application.applicationcomponent.oven';
export const SALES = 'application.applicationservice.sales';
export const ORDER = 'api.operation.order';
export const COMPONENTS = `${MODEL}/05_application/application_component.yaml`;
export const SERVICES = `${MODEL}/05_application/services.yml`;
export const ROWS = `${MODEL}/relationships.yaml`;
export const MANIFEST_FILE = `${MODEL}/manifest.yaml`;

export const HAND_WRITTEN: Record<string, string> = {
  'src/till.ts': 'export class Till {}\n',
  'src/oven.ts': 'export class Oven {}\n',
  'src/sales.ts': 'export function sell() {}\n',
  [MANIFEST_FILE]: `# The bakery
spec_version: 0.9.0
project: { name: Bakery }
layers:
  application:
    order: 5   # as in the spec
    elements:
      applicationcomponent: 2
      applicationservice: 1
  api: { order: 7, elements: { operation: 1 } }
`,
  [COMPONENTS]: `# Components, oldest first

${TILL}:
    id: 11111111-1111-4111-8111-111111111111
    path: ${TILL}
    type: applicationcomponent
    name: 'Till'   # at the counter
    description: >
        Takes the money,
        and gives change.
    attributes: { type: internal }
    source_reference:
        provenance: manual
        locations:
        -   symbol: Till
            file: "src/till.ts"  # moved in spring

# The oven is leased.
${OVEN}:
    id: 22222222-2222-4222-8222-222222222222
    path: ${OVEN}
    type: applicationcomponent
    name: Oven
    description:
    attributes:
        type: external
    source_reference: { provenance: manual, locations: [{ file: src/oven.ts }, { file: src/till.ts }] }`,
  [SERVICES]: `elements:
  - name: Sales
    id: ${SALES}
    type: applicationservice
    attributes: {}
`,
  [`${MODEL}/07_api/order.yaml`]: `id: ${ORDER}
type: operation
name: Order
`,
  [ROWS]: `# Links
- source: ${TILL}
  predicate: uses   # for the timer
  target: ${OVEN}

- { source: ${TILL}, predicate: realizes, target: ${SALES} }
-
  source: 11111111-1111-4111-8111-111111111111
  predicate: uses
  target: 22222222-2222-4222-8222-222222222222
# The end
`,
};
