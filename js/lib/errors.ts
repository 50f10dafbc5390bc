// What can go wrong, and where.

/** Where an error has its cause. Each part is null where it is not known. */
export interface Place {
  /** The `file` that was given to `parse`, or the name of a table or a policy. */
  readonly file: string | null;
  readonly line: number | null;
  readonly column: number | null;
}

/** @internal */
export function located(reason: string, { file, line, column }: Partial<Place>): string {
  if (!file) return line ? `line ${line}, column ${column}: ${reason}` : reason;
  return line ? `${file}:${line}:${column}: ${reason}` : `${file}: ${reason}`;
}

/** The base of pleach's errors. An argument of the wrong type gives a `TypeError` instead. */
export class PleachError extends Error implements Place {
  override name = "PleachError";
  /** The message without the place. */
  readonly reason: string;
  readonly file: string | null;
  readonly line: number | null;
  readonly column: number | null;

  constructor(reason: string, place: Partial<Place> = {}, options?: { cause?: unknown }) {
    super(located(reason, place), options);
    this.reason = reason;
    this.file = place.file ?? null;
    this.line = place.line ?? null;
    this.column = place.column ?? null;
  }
}

/** The input cannot be read, as XML that is not well formed cannot. */
export class ParseError extends PleachError {
  override name = "ParseError";
}

/** The input is past one of the `limits`, or a job took all the memory. */
export class LimitError extends PleachError {
  override name = "LimitError";
}

/** A CSS selector or an XPath expression is wrong or unsupported. */
export class SelectorError extends PleachError {
  override name = "SelectorError";
}

/** A table, a row or a policy is wrong. */
export class TableError extends PleachError {
  override name = "TableError";
}

/** An edit cannot be made, or cannot be written back as source. */
export class EditError extends PleachError {
  override name = "EditError";
}

/** A tree cannot be written in the format asked for. */
export class OutputError extends PleachError {
  override name = "OutputError";
}

const CLASSES = {
  parse: ParseError,
  limit: LimitError,
  selector: SelectorError,
  table: TableError,
  edit: EditError,
  output: OutputError,
  other: PleachError,
};

/** @internal The names of TOML that was written from objects. Its lines mean nothing to a caller. */
export const WRITTEN = { rows: "the rows in `extend`", policy: "the options of the policy" };

/** @internal The error that `js/src/error.rs` has described. */
export function errorOf(json: string): PleachError {
  const [sort, reason, file, line, column]: [keyof typeof CLASSES, string, string, number, number] = JSON.parse(json);
  return new CLASSES[sort](reason, Object.values(WRITTEN).includes(file) ? { file } : { file, line, column });
}
