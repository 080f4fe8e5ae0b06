export {
  type Resegmented,
  type Resegmenter,
  type ResegmentOptions,
  resegment,
  type UnsegmentedText,
} from "./resegment.ts";
