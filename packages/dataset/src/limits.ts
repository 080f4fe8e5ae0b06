/** Sizes above which an input is refused at once. All are far above real use. */
export const INPUT_LIMITS = {
  /** A text file, after unpacking if it is gzipped. Node cannot hold a much longer string. */
  fileBytes: 500_000_000,
  /** The unpacked content of an xlsx file. */
  spreadsheetBytes: 300_000_000,
  /** The unpacked content of a Parquet file, and again its cells, in which a dictionary's entry counts at each use. */
  parquetBytes: 600_000_000,
  /** The values of a Parquet file, with those in lists and structs. A few bytes can stand for millions of them. */
  parquetValues: 10_000_000,
  /** Levels of a Parquet schema. A list takes two. */
  parquetDepth: 32,
  /** Rows times columns of a table, empty cells included. */
  cells: 30_000_000,
  /** One sample's text: a line, a cell or a JSON string. */
  textCharacters: 5_000_000,
  /** A manifest's systems times its ids; the segments of an XML file; the lines of subtitles, trn and CTM. */
  samples: 5_000_000,
  columns: 1000,
  jsonDepth: 64,
  /** Tags that SGML leaves open, such as `<p>` and `<unk>`, count as levels until their parent closes. */
  xmlDepth: 1000,
} as const;
