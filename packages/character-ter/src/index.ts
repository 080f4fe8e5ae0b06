export {
  type CharacterTerOptions,
  type CharacterTerResult,
  type CharacterTerStats,
  characterTer,
  characterTerMetric,
} from "./character-ter.ts";
