import { render } from "preact";
import type { ChartOptions } from "../src/chart-options.ts";
import type { AudioTally, PageData, SuiteData } from "../src/page-types.ts";
import { AddressProvider } from "./address.tsx";
import { dataIn } from "./blocks.ts";
import { UsualChartOptions } from "./figure-cards.tsx";
import { type SystemFilter, useChosenSystems } from "./filters.tsx";
import { Header } from "./header.tsx";
import { useRunParts } from "./run-page.tsx";
import { useSuiteParts } from "./suite-page.tsx";
import { shownSystems } from "./view/systems.ts";

const [suite, run] = [dataIn<SuiteData>("suite"), dataIn<PageData>("data")];
const everyone = shownSystems((suite ?? run!.frame).names);
const useParts = suite
  ? (filter: SystemFilter) => useSuiteParts(suite, filter)
  : (filter: SystemFilter) => useRunParts(run!, filter);

function Page() {
  const { summary, links, sections } = useParts({ everyone, chosen: useChosenSystems(everyone) });
  return (
    <>
      <Header summary={summary} audio={dataIn<AudioTally>("audio")!}>
        {links}
      </Header>
      <main>{sections}</main>
    </>
  );
}

render(
  <UsualChartOptions.Provider value={dataIn<ChartOptions>("chart-options")!}>
    <AddressProvider>
      <Page />
    </AddressProvider>
  </UsualChartOptions.Provider>,
  document.body.appendChild(document.createElement("div")),
);
