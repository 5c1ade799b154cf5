/** The chat's JSON-RPC messages, typed once for both ends. docs/reference/protocol.md describes them. */
import type { FileDiff, ModelChoice, PermissionMode } from './agent';
import type { RerunAction, ResultView } from './resultView';
import type { Notification } from './rpc';
import type {
  ApprovalEntry,
  Attachment,
  Citation,
  ContextItem,
  Decision,
  Entry,
  Failure,
  ImageAttachment,
  Reference,
  TurnStatus,
  UncheckedReference,
  UserEntry,
} from './transcript';
import type { ProposalAction, ProposalFollowUp } from './proposalCard';

export interface ChatProtocol {
  requests: ChatRequests & ViewRequests;
  notifications: Stamped<ChatEvents & ViewEvents>;
}

/** The part that needs no editor. */
export interface CoreProtocol {
  requests: ChatRequests;
  notifications: Stamped<ChatEvents>;
}

export type ChatNotification = Notification<CoreProtocol>;
/** A notification before it is given its conversation and time. */
export type ChatEvent = Notification<{ requests: object; notifications: ChatEvents }>;
export type ViewEvent = Notification<{ requests: object; notifications: ViewEvents }>;

type Stamped<Events> = { [M in keyof Events]: Events[M] & { conversation_id: string; timestamp: string } };
type Nothing = Record<string, never>;
type In<Fields = unknown> = { conversation_id: string } & Fields;

interface ChatRequests {
  'chat.status': {
    params: Nothing;
    result: { sdk_available: boolean; sdk_version: string | null; error_message: string | null };
  };
  'chat.send': {
    params: { message: string; conversation_id?: string; attachments?: Attachment[]; message_id?: string };
    result: SendResult;
  };
  'chat.cancel': { params: In; result: In<{ cancelled: boolean }> };
  'chat.retry': { params: In; result: SendResult };
  'chat.correct': { params: In<{ entry_id?: string }>; result: SendResult };
  'chat.review': { params: In<{ entry_id: string }>; result: SendResult };
  'chat.unqueue': { params: In<{ entry_id: string }>; result: null };
  'chat.resume': { params: In; result: null };
  'chat.takeReturned': { params: In; result: { messages: Queued[] } };
  'chat.query': { params: In<{ command: string }>; result: null };
  'chat.resultView': { params: In<{ entry_id: string; size: number }>; result: CurrentView };
  'chat.rerun': { params: In<{ entry_id: string; changes?: RerunAction['changes'] }>; result: null };
  'chat.withhold': { params: In<{ entry_id: string }>; result: null };
  'chat.permission.answer': {
    params: In<{ request_id: string } & ApprovalAnswer>;
    result: { accepted: boolean };
  };
  'chat.setModel': { params: In<{ model: string }>; result: null };
  'proposal.fromResult': { params: In<{ entry_id: string }>; result: null };
  'proposal.tick': { params: In<{ entry_id: string; operations: number[]; ticked: boolean }>; result: null };
  'proposal.act': { params: In<{ entry_id: string; action: ProposalAction }>; result: null };
  'proposal.followUp': { params: In<{ entry_id: string; follow_up: ProposalFollowUp }>; result: SendResult };
  'context.complete': { params: In<{ prefix: string }>; result: { items: Chip[] } };
  'context.preview': { params: In<{ attachment: Attachment }>; result: ContextItem };
  /** `data` is base64. Only these two methods carry an image's bytes. */
  'image.add': { params: { name: string; data: string }; result: { attachment: ImageAttachment } };
  'image.read': { params: { attachment: ImageAttachment }; result: { media_type: string; data: string } };
}

interface ViewRequests {
  /** The page has loaded. The host answers with `view.show`, which keeps it in order with later changes. */
  'view.ready': { params: Nothing; result: null };
  /** The page has taken the focus, so commands that open the chat go to it. */
  'view.focused': { params: Nothing; result: null };
  /** The page's draft, as it was loaded and after each edit. */
  'view.setDraft': { params: { draft: Draft }; result: null };
  /** Opens a Mermaid diagram large, in a tab. */
  'view.openFigure': { params: { source: string }; result: null };
  'view.setPermissions': { params: { mode: PermissionMode }; result: null };
  'view.reveal': { params: In<{ element: string } | { path: string; line?: number }>; result: null };
  /** Asks the user for a message, and saves an entry's SQL statement as a rule. */
  'view.saveRule': { params: In<{ entry_id: string }>; result: null };
  'view.diagram': { params: In<{ entry_id: string }>; result: null };
  'view.proposalDiff': { params: In<{ entry_id: string }>; result: null };
  'view.openImage': { params: { attachment: ImageAttachment }; result: null };
  'view.signIn': { params: In<{ method_id: string }>; result: null };
  /** Looks for the agent again. If it is there now, the host sends `view.setup`. */
  'view.findAgent': { params: In; result: null };
  'view.run': { params: { action: ViewAction }; result: null };
}

interface ChatEvents {
  'chat.started': { entry: UserEntry };
  'chat.response.chunk': Chunk;
  'chat.thinking.chunk': Chunk;
  'chat.response.discard': { entry_id: string };
  'chat.tool.invoke': {
    tool_use_id: string;
    tool_name: string;
    tool_input: unknown;
    query?: string;
    command?: string;
    diffs?: FileDiff[];
  };
  'chat.tool.result': {
    tool_use_id: string;
    result: string;
    is_error: boolean;
    /** Set if the tool did not fail by itself, though the agent was told of an error. */
    outcome?: 'denied' | 'stopped';
    diffs?: FileDiff[];
  };
  'chat.permission.request': { request_id: string; entry: ApprovalEntry };
  /** Adds an entry, or replaces the one with its id. */
  'chat.entry': { entry: Entry };
  /** Takes out an entry of a question that got no answer and has been asked again. */
  'chat.remove': { entry_id: string };
  /** Adds to an entry's references, replacing those of the same text. */
  'chat.references': { entry_id: string; references: Reference[] };
  /** What a running turn is waiting for; null when there is nothing to say. */
  'chat.activity': { activity: string | null };
  /** `returned` are messages taken off the queue unsent, which a page gets with `chat.takeReturned`. */
  'chat.queue': QueueState & { returned: Queued[] };
  'chat.complete': Omit<SendResult, 'conversation_id' | 'timestamp'>;
}

interface ViewEvents {
  'view.show': QueueState & {
    entries: Entry[];
    running: boolean;
    activity: string | null;
    returned: Queued[];
  };
  'view.setup': { setup: Setup };
  /** Chips to attach now. `explain` is the question behind the offer to explain them. */
  'view.attach': { chips: Chip[]; explain: string };
  /** Chips that the active editor suggests. */
  'view.suggest': { chips: Chip[] };
  /** The newest draft of any page. A page takes it unless its own is newer. */
  'view.draft': { draft: Draft };
  'view.focus': object;
  'view.help': object;
}

interface Chunk {
  entry_id: string;
  content: string;
  is_final: boolean;
}

export interface SendResult {
  conversation_id: string;
  status: TurnStatus;
  exit_code: number;
  full_response: string;
  timestamp: string;
  citations: Citation[];
  unchecked?: UncheckedReference[];
  error_message?: string;
}

export interface CurrentView {
  /** Null when the query now fails. */
  view: ResultView | null;
  /** True when the query no longer gives the text that the entry holds. */
  differs: boolean;
  /** For the ids and paths in a table. */
  references: Reference[];
}

export interface ApprovalAnswer {
  decision: Decision;
  reason?: string;
  answers?: Record<string, string>;
}

/** A message that has not been sent, with all that goes with it. */
export interface Queued {
  id: string;
  text: string;
  attachments: Attachment[];
  /** One for each attachment, or none while they are being read. */
  labels: AttachmentLabel[];
  /** As in `UserEntry`. */
  results: string[];
  corrects?: string;
  /** A button wrote it, so it does not go back into the message box. */
  isFollowUp?: boolean;
}

/** The message that is being written. */
export interface Draft {
  text: string;
  chips: Chip[];
  explain?: string;
  /** In milliseconds since 1970, by the page's clock. */
  editedAt: number;
}

export interface QueueState {
  queued: Queued[];
  /** True after a failure, until `chat.resume` or a turn that does not fail. */
  paused: boolean;
}

export type AttachmentLabel = Pick<Chip, 'label' | 'layer'>;

export interface Chip {
  attachment: Attachment;
  label: string;
  detail?: string;
  layer?: string;
}

export const VIEW_ACTIONS = [
  'mapRepository',
  'openSample',
  'getStarted',
  'showLog',
  'selectAgent',
  'trust',
  'settings',
  'newChat',
] as const;
export type ViewAction = (typeof VIEW_ACTIONS)[number];

/** All that the page shows besides the transcript. */
export interface Setup {
  model?: Welcome;
  /** The name of the model that a new chat would be about, when that is not this chat's. */
  otherModel?: string;
  /** What stands in the way of an answer, known before any question is asked. */
  obstacle?: Failure;
  agent: {
    name: string;
    caveat?: string;
    /** Why the agent cannot answer, even where another obstacle comes first. */
    obstacle?: Failure;
    billing?: string;
    models: ModelChoice[];
    model?: string;
    /** Undefined until the agent has started. */
    takesImages?: boolean;
  };
  permissions: PermissionMode;
  /** The mode of the running turn, while it differs from `permissions`. */
  runningUnder?: PermissionMode;
  commands: SlashCommand[];
}

export interface Welcome {
  name: string;
  description: string;
  specVersion?: string;
  elements: number;
  links: number;
  problems: number;
  changeset?: string;
  layers: { name: string; count: number }[];
  /** How many commits ago the model last changed. In a shallow clone it may be more. */
  age?: { commits: number; isLowerBound: boolean };
  /** How many elements have a source, describe code that is gone, and have an outdated source. */
  drift?: { withSource: number; gone: number; outdated: number };
  /** `command` is the query that comes nearest to answering the question, for when no agent can. */
  starters: { question: string; chips: Chip[]; command: string }[];
}

export interface SlashCommand {
  name: string;
  usage: string;
  summary: string;
  /** Whether `view.diagram` can draw its result. */
  hasDiagram: boolean;
  /** Whether `chat.review` can send its result to the agent. */
  canBeReviewed: boolean;
}

export const MAX_QUESTION_BYTES = 1_000_000;
