// Reads the JSON-RPC messages of a checkout from their types, which both ends are compiled against.
import path from 'node:path';
import ts from 'typescript';

/** Returns one key for each field of each message and type that it may have, such as `chat.send.params.message: string`. */
export function protocolSurface(checkout) {
  const files = ['chat', 'diagram', 'errors'].map((name) => path.join(checkout, `src/protocol/${name}.ts`));
  const program = ts.createProgram(files, {
    strict: true,
    types: [],
    lib: ['lib.es2023.d.ts'],
    module: ts.ModuleKind.Preserve,
  });
  const checker = program.getTypeChecker();
  const exported = files.flatMap((file) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))),
  );
  const symbolNamed = (name) => exported.find((symbol) => symbol.name === name);
  const membersOf = (type) => type.getProperties().map((member) => [member, checker.getTypeOfSymbol(member)]);
  const isOptional = (member) => (member.flags & ts.SymbolFlags.Optional) !== 0;

  const fields = {};
  const requiredParameters = {};

  function visit(type, name) {
    if (type.flags & ts.TypeFlags.Undefined) return;
    if (type.isUnion()) {
      for (const form of type.types) visit(form, name);
    } else if (checker.isArrayType(type) || checker.isTupleType(type)) {
      for (const item of checker.getTypeArguments(type)) visit(item, `${name}[]`);
    } else if (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) {
      visitObject(type, name);
    } else {
      fields[`${name}: ${checker.typeToString(type)}`] = true;
    }
  }

  function visitObject(type, name) {
    const members = membersOf(type);
    const kind = members.find(([member]) => member.name === 'kind')?.[1];
    const kinds = kind?.isUnion() ? kind.types : [kind];
    for (const each of kinds) {
      const owner = each?.isStringLiteral() ? `${name}(${each.value})` : name;
      fields[`${owner}: object`] = true;
      for (const [member, memberType] of members) {
        if (member.name !== 'kind') visit(memberType, `${owner}.${member.name}`);
        if (!isOptional(member) && !name.includes('.params'))
          fields[`${owner}.${member.name}: always`] = true;
      }
    }
  }

  for (const protocol of ['ChatProtocol', 'DiagramProtocol']) {
    for (const [side, messages] of membersOf(checker.getDeclaredTypeOfSymbol(symbolNamed(protocol)))) {
      for (const [method, type] of membersOf(messages)) {
        visit(type, method.name);
        if (side.name !== 'requests') continue;
        const parameters = checker.getTypeOfSymbol(type.getProperty('params')).getProperties();
        const required = parameters.filter((member) => !isOptional(member));
        requiredParameters[method.name] = required.map((member) => member.name).sort();
      }
    }
  }
  const codes = membersOf(checker.getTypeOfSymbol(symbolNamed('ErrorCode')));
  const errorCodes = Object.fromEntries(codes.map(([, type]) => [type.value, true]));
  return { fields, requiredParameters, errorCodes };
}
