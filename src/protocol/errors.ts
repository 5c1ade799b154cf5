/** JSON-RPC error codes. They are for a turn that never began; a later failure is `status: "error"`. */
export const ErrorCode = {
  agentUnavailable: -32001,
  noModel: -32002,
  unknownMethod: -32601,
  badParameters: -32602,
  launchFailed: -32603,
} as const;
