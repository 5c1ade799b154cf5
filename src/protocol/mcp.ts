/** If this variable holds a path, `drbot mcp` creates that file once a client has connected. */
export const MCP_CONNECTED_FILE_VARIABLE = 'DRBOT_MCP_CONNECTED_FILE';
