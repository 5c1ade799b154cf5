/** The folder, in a model's root, that exists only during a write or after one was interrupted. */
export const JOURNAL_FOLDER = '.drbot-apply';
