/** What agents and the chat page both speak of. */

export const PERMISSION_MODES = ['readOnly', 'ask', 'bypass'] as const;
export type PermissionMode = (typeof PERMISSION_MODES)[number];

/** A language model that an agent can be switched to. */
export interface ModelChoice {
  id: string;
  name: string;
  description?: string;
}

export interface SignInMethod {
  id: string;
  name: string;
  description?: string;
}

/** A multiple-choice question from the agent. It is answered by its `question` text. */
export interface Question {
  question: string;
  header?: string;
  multiple: boolean;
  options: { label: string; description?: string }[];
}

export interface FileDiff {
  path: string;
  before: string;
  after: string;
}

export interface PlanStep {
  text: string;
  status: 'pending' | 'in_progress' | 'completed';
}

export interface TokenUsage {
  /** Cached input included. */
  input: number;
  output: number;
}
