/**
 * Spells out the characters that would let a command read as something other than what runs: control
 * characters, direction overrides, those of no width, and spaces that are not the space.
 */
export function revealHidden(text: string): string {
  return text.replace(
    /(?![\n\t ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}]/gu,
    (character) => `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`,
  );
}

/** As `revealHidden`, for a path or a name, in which a line break could pass for the start of something else. */
export function revealHiddenInLine(text: string): string {
  return revealHidden(text).replaceAll('\n', '\\u{a}');
}
