/** Stretches a terrain's sides after the corner that is being dragged, without asking the server. */

import { byId } from "/static/dom.js";

new MutationObserver((changes) => {
  const grip = changes.at(-1)?.target;
  if (!(grip instanceof SVGGElement) || !grip.dataset.band) return;
  const [fromX, fromY, x = 0, y = 0, toX, toY] = grip.dataset.band.split(" ").map(Number);
  const { e: across = 0, f: down = 0 } = grip.transform.baseVal[0]?.matrix ?? {};
  const band = `M${fromX} ${fromY}L${x + across} ${y + down}L${toX} ${toY}`;
  document.getElementById("band")?.setAttribute("d", band);
}).observe(byId("handles"), { subtree: true, attributeFilter: ["transform"] });
