// Released as `@openstbench/runtime/model`, so these names stay. Siblings import from `./internal`.
export {
  /** @deprecated */ type Closable,
  /** @deprecated */ type KnownAnswers,
  /** @deprecated */ type LocatedModel,
  /** @deprecated */ lazy,
  /** @deprecated */ loadModel,
  /** @deprecated */ locateModel,
  /** @deprecated */ type ModelDefinition,
  /** @deprecated */ type ModelMeasurement,
  /** @deprecated */ type ModelSource,
  /** @deprecated */ modelCard,
  /** @deprecated */ modelMeasurement,
  /** @deprecated */ type PinnedFile,
} from "../internal.ts";
