import { counted } from "@openstbench/core/internal";
import { alongTheTalkFigure } from "./along-the-talk.ts";
import { distributionFigure, intervalFigure } from "./by-system.ts";
import { metrics, result, sampleCount } from "./data.ts";
import { button, div, el, muted, present, section } from "./dom.ts";
import { radarFigure } from "./radar.ts";
import { sampleBrowser } from "./sample-browser.ts";
import { methodSection, scoresCard } from "./tables.ts";
import { toggleTheme } from "./theme.ts";
import { tradeOffFigure } from "./trade-off.ts";

const radar = radarFigure();
// The table of one or two systems leaves room beside it.
const radarIsBeside = result.systems.length <= 2;
const figures = present([
  !radarIsBeside && radar,
  alongTheTalkFigure(),
  tradeOffFigure(),
  intervalFigure(),
  distributionFigure(),
]);
const browser = sampleBrowser();

const summary = [
  counted(result.systems.length, "system"),
  counted(Math.max(sampleCount, ...result.systems.map((system) => system.samples)), "sample"),
  counted(metrics.length, "metric"),
  result.shard && `only part ${result.shard.index} of ${result.shard.count} of the run`,
];
const warnings = result.warnings.length;
const methodLabel = warnings > 0 ? counted(warnings, "warning") : "Signatures";

document.body.append(
  el(
    "header",
    {},
    el("div", {}, el("h1", {}, "OpenSTBench report"), muted(summary.filter(Boolean).join(" · "))),
    el(
      "nav",
      {},
      el("a", { href: "#scores" }, "Scores"),
      figures.length > 0 && el("a", { href: "#charts" }, "Charts"),
      browser && el("a", { href: "#samples" }, "Samples"),
      el("a", { href: "#method", class: warnings > 0 && "alert" }, methodLabel),
      button("Light or dark", toggleTheme),
    ),
  ),
  el(
    "main",
    {},
    section("scores", "Scores", div("figures", scoresCard(), radarIsBeside && radar)),
    figures.length > 0 && section("charts", "Charts", div("figures", ...figures)),
    browser,
    methodSection(),
  ),
);
