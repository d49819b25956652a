import type { ComponentChildren } from 'preact';
import { Title } from '../parts/layout.js';
import { titleOf, useModes } from '../parts/modes.js';
import type { Scene } from '../state/scene.js';
import { BoardView } from './board.js';
import { DuelView } from './duel.js';

/** A match of any mode, above the controls that are its children. */
export function SceneView({
  children,
  ...props
}: {
  scene: Scene;
  isLive: boolean;
  children: ComponentChildren;
}) {
  const { terms, hasBoard } = props.scene.followed();
  const title = titleOf(useModes(), terms);
  return (
    <div class={hasBoard ? 'arena' : 'stage'}>
      <Title class="unseen">{props.isLive ? title : `Replay of ${title}`}</Title>
      {hasBoard ? <BoardView {...props} /> : <DuelView {...props} />}
      {children}
    </div>
  );
}
