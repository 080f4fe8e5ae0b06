import { reveal, useAddress } from "../address.tsx";
import { Labelled } from "../controls.tsx";

type PagerProps = { page: number; pageCount: number; status: string; isBelow?: boolean };

/** One stands above the samples and one below. One that floated would cover the keyboard's focus. */
export function Pager({ page, pageCount, status, isBelow }: PagerProps) {
  const { go } = useAddress();
  function turnTo(wanted: number): void {
    go({ page: wanted > 1 ? String(wanted) : undefined });
    if (isBelow) reveal("sample-list");
  }
  // Not `disabled`, which would drop the keyboard's focus on reaching the last page.
  const step = (text: string, to: number) => (
    <button
      type="button"
      aria-disabled={to < 1 || to > pageCount}
      onClick={() => to >= 1 && to <= pageCount && turnTo(to)}
    >
      {text}
    </button>
  );
  function jump({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const wanted = Math.max(1, Math.min(pageCount, Math.round(currentTarget.valueAsNumber) || page));
    currentTarget.value = String(wanted);
    turnTo(wanted);
  }
  const field = (id: string) => [
    <input id={id} type="number" min={1} max={pageCount} value={page} onChange={jump} />,
    <span class="muted">of {pageCount}</span>,
  ];
  return (
    <div class="pager">
      <span role={isBelow ? undefined : "status"}>{status}</span>
      {pageCount > 1 && [
        step("Previous", page - 1),
        !isBelow && <Labelled label="Page" control={field} />,
        step("Next", page + 1),
      ]}
    </div>
  );
}
