/** `drbot ask` and `drbot chat`. Each resolves to the exit code. */
export { ask } from './ask';
export { chat } from './chat';
export type { ConversationOptions } from './terminalHost';
