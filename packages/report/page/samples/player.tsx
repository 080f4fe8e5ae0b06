import { useState } from "preact/hooks";
import type { Clip } from "../../src/page-types.ts";
import { oneLine } from "../../src/terminal-text.ts";

function pauseOthers({ currentTarget }: Event): void {
  for (const other of document.querySelectorAll("audio")) if (other !== currentTarget) other.pause();
}

export function Player({ clip, label }: { clip: Clip; label: string }) {
  const [failed, setFailed] = useState<Clip>();
  const name = oneLine(clip.name);
  if (clip.url === undefined) return <p class="muted">{`${name} ${clip.problem}.`}</p>;
  const isEmbedded = clip.url.startsWith("data:");
  if (failed === clip)
    return (
      <p class="muted">{`${isEmbedded ? "This browser cannot play" : "Not in this page, and the link does not play:"} ${name}`}</p>
    );
  return (
    <div>
      {/* biome-ignore lint/a11y/useMediaCaption: its text stands beside it. */}
      <audio
        controls
        preload={isEmbedded ? "metadata" : "none"}
        src={clip.url}
        aria-label={label}
        onError={() => setFailed(clip)}
        onPlay={pauseOthers}
      />
      {!isEmbedded && <p class="aside">Linked, not in this page</p>}
    </div>
  );
}
