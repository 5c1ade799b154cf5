/** JSON-RPC error codes. They are for a turn that never began; a later failure is `status: "error"`. */
export const ErrorCode = {
  agentUnavailable: -32001,
  noModel: -32002,
  unknownMethod: -32601,
  badParameters: -32602,
  launchFailed: -32603,
} as const;

/** The text of anything that was thrown. */
export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
