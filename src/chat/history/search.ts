/** Finds chats by their words. */

export interface Searchable {
  title: string;
  /** The questions and answers. */
  text: string;
}

const LEAD_LENGTH = 30;

/** Returns the chats that hold every word. Those whose title does come first, and the others have an excerpt. */
export function searchChats<Chat extends Searchable>(
  chats: readonly Chat[],
  search: string,
): { chat: Chat; excerpt?: string }[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const byTitle = [];
  const byText = [];
  for (const chat of chats) {
    const title = chat.title.toLowerCase();
    const missing = words.filter((word) => !title.includes(word));
    const text = missing.length > 0 ? chat.text.toLowerCase() : '';
    const places = missing.map((word) => text.indexOf(word));
    if (places[0] === undefined) byTitle.push({ chat });
    else if (!places.includes(-1)) byText.push({ chat, excerpt: excerptAt(chat.text, places[0]) });
  }
  return [...byTitle, ...byText];
}

/** The line around a place, from a few whole words before it, without Markdown's marks for bold and code. */
function excerptAt(text: string, place: number): string {
  const lineStart = text.lastIndexOf('\n', place) + 1;
  const wordStart = text.lastIndexOf(' ', place - LEAD_LENGTH) + 1;
  const [line = ''] = text.slice(Math.max(lineStart, wordStart)).split('\n', 1);
  const plain = line.replace(/\*\*|`/g, '');
  return wordStart > lineStart ? `…${plain}` : plain;
}
