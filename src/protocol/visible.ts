/**
 * Spells out the characters that would let a command read as something other than what runs: control
 * characters, direction overrides and those of no width.
 */
export function revealHidden(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`,
  );
}
