// Dragging a piece from one cell to another, with a mouse or a finger.

/** A pointer that moves fewer pixels than this is clicking. */
const SLOP = 8;

/** @param {unknown} target */
function cellOf(target) {
  const cell = target instanceof HTMLElement ? target.dataset.cell : undefined;
  return cell === undefined ? undefined : Number(cell);
}

/**
 * @param {HTMLElement} grid
 * @param {object} board
 * @param {(cell: number) => HTMLElement | undefined} board.lift Gives the piece, if it may be dragged.
 * @param {(cell: number | undefined) => void} board.drop
 */
export function followDrags(grid, { lift, drop }) {
  /** @type {PointerEvent | undefined} */
  let press;
  /** @type {HTMLElement | undefined} */
  let piece;

  grid.onpointerdown = (event) => {
    if (event.isPrimary && event.button === 0) press = event;
  };
  grid.onpointermove = (event) => {
    if (event.pointerId !== press?.pointerId || event.buttons === 0) return;
    const [right, down] = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (!piece) {
      const cell = cellOf(press.target);
      if (Math.hypot(right, down) < SLOP || cell === undefined) return;
      piece = lift(cell);
      if (!piece) return void (press = undefined);
      // This also keeps the click that ends the drag from reaching a cell.
      grid.setPointerCapture(event.pointerId);
    }
    piece.style.translate = `${right}px ${down}px`;
  };
  grid.onpointerup = grid.onpointercancel = (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const under = document.elementFromPoint(event.clientX, event.clientY);
    if (piece) drop(event.type === "pointerup" ? cellOf(under) : undefined);
    press = piece = undefined;
  };
}
