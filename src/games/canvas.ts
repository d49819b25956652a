export interface CanvasView<Board> {
  draw(sight: { board: Board }): void;
}
