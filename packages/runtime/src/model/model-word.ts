import { optionWord } from "@openstbench/core/internal";

/** The option that names a model. A model's own package calls it `model`, and `score()` has one for each role. */
export function modelWord(role?: string): string {
  const inCode = `the option "model" (in score(), "models${role ? `.${role}` : ""}")`;
  return optionWord("models", role === undefined ? undefined : [role, "PATH"], inCode);
}
