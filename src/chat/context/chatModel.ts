/** The model that a conversation is about, with the files around it. */
import type { ModelService } from '../../service/modelService';
import { ReferenceChecker } from '../citations/checker';
import type { ChatHost } from '../chatHost';
import { WorkspaceFiles } from './workspaceFiles';

export interface ChatModel {
  host: ChatHost;
  model: ModelService;
  files: WorkspaceFiles;
  checker(): ReferenceChecker;
}

export function chatModelOf(host: ChatHost, model: ModelService): ChatModel {
  const files = new WorkspaceFiles(model.location, host.folders());
  return { host, model, files, checker: () => new ReferenceChecker(model, files, host.log) };
}
