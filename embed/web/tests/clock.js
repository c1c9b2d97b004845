// A clock that does not depend on the machine, so that a search does the same work in every run.

/**
 * Replaces the clock and the frames. Time passes only by being read, a slice of search at a time, and
 * by `nextFrame`, which says whether any frame had been asked for. It also runs in a page, as text.
 */
export function stopTheClock() {
  const [TICK, FRAME] = [0.25, 16];
  const requests = new Map();
  let [now, count] = [0, 0];
  performance.now = () => (now += TICK);
  globalThis.requestAnimationFrame = (callback) => (requests.set(++count, callback), count);
  globalThis.cancelAnimationFrame = (request) => void requests.delete(request);
  globalThis.nextFrame = () => {
    const due = [...requests.values()];
    requests.clear();
    now += FRAME - (now % FRAME);
    for (const callback of due) callback(now);
    return due.length > 0;
  };
}
