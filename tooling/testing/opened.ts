import { onTestFinished } from "vitest";

/** Waits for a model to load, and closes it when the test ends. */
export async function opened<Model extends { close(): Promise<void> }>(loading: Promise<Model>): Promise<Model> {
  const model = await loading;
  onTestFinished(() => model.close());
  return model;
}
