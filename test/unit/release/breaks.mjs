/** Lists what `current` has lost or changed of `released`. A new key of an object is no break; a list must match item by item. */
export function breaks(released, current, where = '') {
  if (released === undefined) return [];
  if (current === undefined) return [`${where} is gone`];
  if (Array.isArray(released)) {
    if (!Array.isArray(current) || current.length !== released.length)
      return [changed(where, released, current)];
    return released.flatMap((item, index) => breaks(item, current[index], `${where}[${index}]`));
  }
  if (isObject(released) && isObject(current)) {
    return Object.entries(released).flatMap(([key, value]) => breaks(value, current[key], `${where}/${key}`));
  }
  return released === current ? [] : [changed(where, released, current)];
}

function changed(where, released, current) {
  return `${where} was ${JSON.stringify(released)}, and is ${JSON.stringify(current)}`;
}

function isObject(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
