/** A small invented spec, in the form that `dr` writes to `.dr/spec`. */

const type = (title: string, properties: object, required: string[] = []) => ({
  title,
  description: `About ${title}`,
  properties: { attributes: { type: 'object', properties, required, additionalProperties: false } },
});

const links = (...triples: string[]) =>
  Object.fromEntries(
    triples.map((triple) => {
      const [source, predicate, target] = triple.split(' ');
      return [triple, { source_spec_node_id: source, predicate, destination_spec_node_id: target }];
    }),
  );

export function specFiles(folder = '.dr/spec', specVersion = '0.9.0'): Record<string, string> {
  const layers = {
    application: {
      nodeSchemas: {
        applicationcomponent: type(
          'ApplicationComponent',
          {
            documentation: { type: 'string' },
            type: { type: 'string', enum: ['internal', 'external'], description: 'Whose it is' },
          },
          ['type'],
        ),
        applicationservice: type('ApplicationService', {
          serviceType: { type: 'string', enum: ['synchronous', 'batch'] },
        }),
        event: type('Event', {}),
      },
      relationshipSchemas: links(
        'application.applicationcomponent realizes application.applicationservice',
        'application.applicationcomponent uses application.applicationcomponent',
      ),
    },
    api: {
      nodeSchemas: {
        operation: type('Operation', { tags: { type: 'array', items: { type: 'string' } } }),
        event: type('Event', {}),
      },
      relationshipSchemas: links('api.operation references application.applicationservice'),
    },
  };
  return Object.fromEntries([
    [`${folder}/manifest.json`, JSON.stringify({ specVersion })],
    ...Object.entries(layers).map(([id, layer]) => [
      `${folder}/${id}.json`,
      JSON.stringify({ specVersion, layer: { id }, ...layer }),
    ]),
  ]);
}
