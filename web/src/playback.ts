// Play, pause, step and scrub the answer.

import { button, input } from "./dom";
import { movesOf } from "./scene";
import { prefersCalm } from "./sight";
import type { Store } from "./store";
import { isEditing } from "./words";

export function wirePlayback(store: Store): void {
  let timer: number | undefined;
  const length = (): number => movesOf(store.state.answer).length;
  const pauseAt = (at: number): void => store.update({ at: Math.max(0, Math.min(length(), at)), isPlaying: false });
  button("play").onclick = () => store.update({ isPlaying: !store.state.isPlaying, at: store.state.at % length() });
  button("back").onclick = () => pauseAt(store.state.at - 1);
  button("forward").onclick = () => pauseAt(store.state.at + 1);
  input("scrub").oninput = () => pauseAt(input("scrub").valueAsNumber);

  // Nothing moves until it is asked to. With reduced motion, it then moves slowly whatever the length.
  store.listen(({ isPlaying, tool }, before) => {
    if (isPlaying === before.isPlaying) return;
    clearInterval(timer);
    if (!isPlaying || !isEditing(tool)) return;
    const interval = prefersCalm() ? 500 : Math.max(25, Math.min(200, 12_000 / length()));
    const stride = Math.ceil((length() * interval) / 30_000);
    timer = setInterval(() => (store.state.at + stride >= length() ? pauseAt(length()) : store.update({ at: store.state.at + stride })), interval);
  });
}
