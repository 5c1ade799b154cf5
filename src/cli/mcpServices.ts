/** The model service behind the MCP server. It looks for the model at each call until there is one. */
import type { Query } from '../queries/catalogue';
import { LocalModelService } from '../service/localService';
import type { ModelLocation } from '../workspace/location';

/** Rejects with a `QueryError` that says why there is no model. */
export type LocateModel = (needs: { needsModel: boolean }) => Promise<ModelLocation>;

export class McpServices {
  private modelLocation: Promise<ModelLocation> | undefined;
  private readonly byManifest = new Map<string, LocalModelService>();

  constructor(private readonly locate: LocateModel) {}

  async serviceFor({ traits }: Query): Promise<LocalModelService> {
    const location = await this.findModel().catch((error: unknown) => {
      if (traits.needsModel) throw error;
      return this.locate({ needsModel: false });
    });
    // Each query checks the files first, so nothing needs watching.
    const service =
      this.byManifest.get(location.manifest) ?? new LocalModelService(location, { mayStartProcesses: true });
    this.byManifest.set(location.manifest, service);
    return service;
  }

  /** Calls that arrive together share one search. */
  findModel(): Promise<ModelLocation> {
    this.modelLocation ??= this.locate({ needsModel: true }).catch((error: unknown) => {
      this.modelLocation = undefined;
      throw error;
    });
    return this.modelLocation;
  }

  dispose(): void {
    for (const service of this.byManifest.values()) service.dispose();
    this.byManifest.clear();
  }
}
