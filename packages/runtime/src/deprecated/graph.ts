// Released as `@openstbench/runtime/graph`, so these names stay. Siblings import from `./internal`.
export {
  /** @deprecated */ isRecord,
} from "@openstbench/core/internal";
export {
  /** @deprecated */ type Affine,
  /** @deprecated */ type Attributes,
  /** @deprecated */ allowedCores,
  /** @deprecated */ Checkpoint,
  /** @deprecated */ type Data,
  /** @deprecated */ derived,
  /** @deprecated */ type ExpectedShape,
  /** @deprecated */ Graph,
  /** @deprecated */ type Initializer,
  /** @deprecated */ openCheckpoint,
  /** @deprecated */ openSession,
  /** @deprecated */ readModelJson,
  /** @deprecated */ type Session,
  /** @deprecated */ type Shape,
  /** @deprecated */ type StoredTensor,
  /** @deprecated */ sizeOf,
  /** @deprecated */ stacked,
  /** @deprecated */ transposed,
  /** @deprecated */ type Value,
  /** @deprecated */ type Weight,
} from "../internal.ts";
