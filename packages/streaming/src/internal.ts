// For the sibling packages. It promises nothing.
export { badOutput, sampleFailure, skipOf } from "./failure.ts";
export { lockFolder } from "./folder-lock.ts";
export { GrowingText } from "./growing-text.ts";
export { hangUp, NORMAL_CLOSURE } from "./hang-up.ts";
export { parseUrl, shownUrl } from "./http.ts";
export { isSecretName, keyFrom, withoutKeys } from "./keys.ts";
export { Lane, usualLimitMs } from "./lane.ts";
export { withoutLastWait } from "./last-wait.ts";
export { endWithUs, OWN_GROUP } from "./process-groups.ts";
export { type Driver, type Job, type Recording, record } from "./record.ts";
export { isSystemStopped, Retrying, refusalFor } from "./retrying.ts";
export { scriptDigest } from "./script-digest.ts";
export { type Settings, settingsOf } from "./settings.ts";
export type { Connection } from "./system.ts";
export { TimeLimit } from "./time-limit.ts";
