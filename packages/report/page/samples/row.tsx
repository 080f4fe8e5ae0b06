import type { ComponentChildren } from "preact";
import type { Clip } from "../../src/page-types.ts";
import { Player } from "./player.tsx";

type RowProps = { label: ComponentChildren; clip?: Clip; clipLabel?: string; children: ComponentChildren };

export const Row = ({ label, clip, clipLabel = "", children }: RowProps) => (
  <div class="row">
    <div class="label">{label}</div>
    <div>{children}</div>
    {clip && <Player clip={clip} label={clipLabel} />}
  </div>
);
