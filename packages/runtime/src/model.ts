// For the packages that describe a model: finding its files, and making a metric and a card of it.
export { type KnownAnswers, modelCard } from "./model/card.ts";
export { type Closable, type LocatedModel, loadModel, locateModel, type ModelDefinition } from "./model/definition.ts";
export { lazy } from "./model/lazy.ts";
export { type ModelMeasurement, modelMeasurement } from "./model/measurement.ts";
export type { ModelSource, PinnedFile } from "./model/source.ts";
