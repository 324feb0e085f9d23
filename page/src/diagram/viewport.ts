/** Panning and zooming a sheet inside a frame. */

import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { NODE_HEIGHT, extentOf, type Box, type Layout } from "./layout";

const MARGIN = 28;
// Smaller text cannot be read, so a large picture starts from its top.
const [SMALLEST_AT_FIRST, LARGEST_FIT] = [0.66, 1.25];

export function useViewport(layout: Layout) {
  const frame = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const behaviour = useMemo(() => zoom<HTMLDivElement, unknown>().scaleExtent([0.1, 2.5]).clickDistance(4), []);
  const selection = () => select(frame.current!);

  function fit(smallest = 0.1) {
    const { clientWidth: width, clientHeight: height } = frame.current!;
    const { left, right, top, bottom } = extentOf(layout);
    const whole = Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (bottom - top), LARGEST_FIT);
    const scale = Math.max(whole, smallest);
    const y = Math.max((height - (bottom - top) * scale) / 2, MARGIN) - top * scale;
    behaviour.transform(selection(), zoomIdentity.translate((width - (left + right) * scale) / 2, y).scale(scale));
  }

  function bringIntoView(box: Box) {
    const transform = zoomTransform(frame.current!);
    const [left, top] = transform.apply([box.x - box.width / 2, box.y - NODE_HEIGHT / 2]);
    const [right, bottom] = transform.apply([box.x + box.width / 2, box.y + NODE_HEIGHT / 2]);
    const beyond = (low: number, high: number, size: number) =>
      low < 0 ? MARGIN - low : high > size ? size - MARGIN - high : 0;
    const [x, y] = [beyond(left, right, frame.current!.clientWidth), beyond(top, bottom, frame.current!.clientHeight)];
    if (x || y) behaviour.translateBy(selection(), x / transform.k, y / transform.k);
  }

  useLayoutEffect(() => {
    behaviour.on("zoom", ({ transform: { x, y, k } }) => {
      if (sheet.current) sheet.current.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
    });
    selection().call(behaviour).on("dblclick.zoom", null);
    fit(SMALLEST_AT_FIRST);
    const refit = () => fit(SMALLEST_AT_FIRST);
    addEventListener("resize", refit);
    return () => removeEventListener("resize", refit);
  }, []);

  return { frame, sheet, fit, bringIntoView, zoomBy: (factor: number) => behaviour.scaleBy(selection(), factor) };
}
