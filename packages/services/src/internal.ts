// For the sibling packages. It promises nothing.
export { SERVICE_NAMES } from "./services.ts";
