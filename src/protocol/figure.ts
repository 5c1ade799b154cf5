/** The messages of the tab that shows an answer's Mermaid diagram large. */

export interface FigureProtocol {
  requests: {
    'figure.load': { params: Record<string, never>; result: { source: string } };
  };
  notifications: object;
}
