export const terminal = { draw: () => [] };
