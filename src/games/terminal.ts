export interface TerminalView<Board> {
  draw(sight: { board: Board }): string[];
}
