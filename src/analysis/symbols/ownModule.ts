/** Whether an import's specifier plainly names the project's own code. It reads no other file. */
export function isOwnModule(file: string, specifier: string): boolean {
  const [firstPart = '', secondPart] = specifier.split('.');
  const isOwnPackage =
    secondPart !== undefined && /\.py$/.test(file) && file.split(/[\\/]/).includes(firstPart);
  return isOwnPackage || /^(\.|[@~]\/)/.test(specifier);
}
