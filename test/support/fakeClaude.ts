import { repositoryFile } from './pinnedAgents';

/** An executable to give as `claudePath`. The top of the file lists the words that drive it. */
export const FAKE_CLAUDE = repositoryFile('test/support/fakeClaudeProgram.mjs');
