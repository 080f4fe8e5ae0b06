import type { PageData, SuitePageData } from "../src/page-types.ts";
import { button, dataIn, el, muted } from "./dom.ts";
import { runPage } from "./run-page.ts";
import { runView } from "./run-view.ts";
import { suitePage } from "./suite-page.ts";
import { toggleTheme } from "./theme.ts";

const suite = dataIn<SuitePageData>("suite");
const { summary, links, sections } = suite ? suitePage(suite) : runPage(runView(dataIn<PageData>("data")!));

document.body.append(
  el(
    "header",
    {},
    el("div", {}, el("h1", {}, "OpenSTBench report"), muted(summary)),
    el("nav", {}, ...links, button("Light or dark", toggleTheme)),
  ),
  el("main", {}, ...sections),
);
