import { locateModel } from "@openstbench/runtime/internal";

/** A file of a Hugging Face repository, downloaded into the user's cache if it is not there. */
export async function hubFile(repository: string, name: string): Promise<string> {
  const { files } = await locateModel({
    role: "test",
    label: repository,
    defaultModel: repository,
    downloadBytes: 0,
    licence: "see its page",
    locate: (source) => source.file(name),
    load: () => Promise.reject(new Error("This model is only fetched.")),
  });
  return files;
}
