// For the sibling packages. It promises nothing.
export { sampleFailure, skipOf } from "./failure.ts";
export { lockFolder } from "./folder-lock.ts";
export { parseUrl, shownUrl } from "./http.ts";
export { keyFrom, withoutKeys } from "./keys.ts";
export { Lane, usualLimitMs } from "./lane.ts";
export { endWithUs, OWN_GROUP } from "./process-groups.ts";
export { isSystemStopped, Retrying, refusalFor } from "./retrying.ts";
export { scriptDigest } from "./script-digest.ts";
export { settingsOf } from "./settings.ts";
export { TimeLimit, untilAborted } from "./time-limit.ts";
