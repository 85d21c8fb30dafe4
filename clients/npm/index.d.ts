// A job's keys are the flags of the gridstamp command, and a result is what it prints with --json.

export interface Options {
  /** Files that the job names, as `file: "NAME"` or `"@NAME"`. A Blob is read in slices. */
  files?: Record<string, Blob | ArrayBuffer | Uint8Array | string>;
  /** Abandons the job, which rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Ends the search early, and the job resolves with the best so far. */
  stop?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Hears remarks for people, such as that a title line was skipped. */
  onNotice?: (notice: { notice: string; option?: string }) => void;
  /** The formats in which `place` passes its sites to `onFile` too. */
  formats?: ("geojson" | "csv")[];
  onFile?: (file: { format: "geojson" | "csv"; text: string }) => void;
}

export interface Progress {
  /** The cost of the best answer so far, and the proved limit on it. */
  best?: number;
  bound?: number;
  /** The rows of a raster that are read. */
  rows?: number;
  total_rows?: number;
  /** With `count: "max"`, how many fit so far, and the most that can. */
  count?: number;
  count_bound?: number;
}

export class GridstampError extends Error {
  /** The job's key that is at fault, or that would cure the fault. */
  option?: string;
  /** Where in a text the fault lies, from 1. */
  line?: number;
  column?: number;
  /** As in HTTP: 400 for a bad job, 422 past a limit, 499 if stopped too early, 507 out of memory. */
  code: number;
  /** What the job made before, such as the levels of the pars that didn't fall short. */
  results: unknown[];
}

/** Row by row, as arrays or typed arrays. In a board null is a hole, and in a grid of costs it is no data. */
export type Rows = ArrayLike<number | null>[];
/** A name such as "T", text such as "##/#.", or rows of amounts. */
export type Picture = string | Rows;
export type OneOrMore<Value> = Value | Value[];

/** Where the board comes from: one of these, or none with a `graph`. */
export interface Source {
  /** Rows, a level, or text such as "101/010". With `batch`, many of them. */
  board?: string | OneOrMore<Rows | (Partial<Level> & { board: Board })>;
  /** 5 or "4x6", for a lit board. */
  size?: number | string;
  /** A wiring, or counters. */
  puzzle?: object | string;
  tatham?: string;
  file?: string;
}

export interface Rules {
  game?: string;
  grid?: "square" | "hex";
  /** An edge on each line. */
  graph?: string;
  header?: boolean;
  stamp?: OneOrMore<Picture>;
  button?: OneOrMore<Picture>;
  piece?: OneOrMore<Picture>;
  turn?: Turn;
  edge?: "clip" | "inside" | "wrap" | "cylinder";
  colors?: number;
  both_ways?: boolean;
  goal?: "off" | "on" | "uniform" | `all:${number}`;
  target?: string | Rows;
  locked?: string | Rows;
  costs?: string | Rows;
  symbols?: string;
}

export type Turn = "none" | "rotate" | "all";
/** Only "optimal" and "impossible" are proved. */
export type Status = "optimal" | "feasible" | "impossible" | "unknown";
export type Stopped = "time" | "memory" | "interrupt";
export type Range = [low: number, high: number];
export type Offset = [row: number, col: number, amount: number];
/** Row by row, with null for a hole. */
export type Board = (number | null)[][];

export interface SolveJob extends Source, Rules {
  any?: boolean;
  closest?: boolean;
  lex?: boolean;
  /** Such as "2s". The default is 10 seconds, and "0" is no limit. */
  time_limit?: string;
  rows?: number;
  limit?: number;
  summary?: boolean;
  /** With `batch`, finds the boards that repeat an earlier one. */
  distinct?: boolean;
}

export interface Move {
  row?: number;
  col?: number;
  /** An index into the answer's `stamps`. */
  stamp?: number;
  button?: number;
  name?: string;
  piece?: number;
  /** Negative for presses backwards. */
  times: number;
}

export interface Answer {
  status: Status;
  stopped?: Stopped;
  name?: string;
  rows: number;
  cols: number;
  colors?: number;
  goal?: number | null;
  presses?: number;
  cost?: number;
  bound?: number;
  moves?: Move[];
  stamps?: Offset[][];
  certificates?: { goal: number | null; cells: Offset[] }[];
  proof?: "search";
  wrong?: number;
  wrong_bound?: number;
  wrong_cells?: [row: number, col: number][];
  par_check?: "right" | "wrong" | "unconfirmed";
  /** The index of the earlier board that this one repeats, perhaps turned or mirrored. */
  same_as?: number;
}

export interface ApplyJob extends Source, Rules {
  /** Such as [[2, 3]], or the names of buttons. */
  press?: string[] | number[][];
  answer?: Answer | string;
}

export interface Applied {
  rows: number;
  cols: number;
  board: Board;
  solved: boolean;
}

export interface ClassifyJob extends Rules {
  /** Many boards or levels, or their text with blank lines between them. */
  board?: string | (Rows | Level)[];
  files?: string[];
  rows?: number;
  canonical?: boolean;
  summary?: boolean;
}

export interface Classes {
  boards: number;
  classes: number;
  pairs: number;
  class_of?: number[];
  canonical?: Board[];
}

export interface AnalyzeJob extends Source, Rules {
  quiet_patterns?: boolean;
  limit?: number;
  worst?: boolean;
  time_limit?: string;
}

/** Counts that may be huge are decimal strings. */
export interface Analysis {
  cells: number;
  move_count: number;
  colors: number;
  rank: number | null;
  nullity: number | null;
  solution_count: string;
  class_count: string;
  winning_classes?: number;
  quiet_patterns?: Move[][];
  reachable_goals?: number;
  /** The par of the hardest board, where it is proved. It always lies in `worst_range`. */
  worst?: number;
  worst_range?: Range;
  hardest?: Level;
  by_presses?: string[];
  sampled_by_presses?: string[];
  /** The same for a goal other than "off". */
  worst_to_goal?: number;
  worst_range_to_goal?: Range;
  hardest_to_goal?: Level;
  by_presses_to_goal?: string[];
  sampled_by_presses_to_goal?: string[];
  /** The same by cost, where presses have costs. */
  worst_cost?: number;
  worst_cost_range?: Range;
  dearest?: Omit<Level, "presses">;
}

export interface GenerateJob extends Source, Rules {
  /** The par: 7, or a range such as "3..15". */
  presses?: number | string;
  symmetry?: "mirror" | "half-turn" | "quarter-turn" | "full";
  distinct?: boolean;
  count?: number;
  seed?: number;
  time_limit?: string;
}

/** A level may be the `board` of another job. */
export interface Level {
  version: number;
  name: string;
  rules: Record<string, unknown>;
  board: Board;
  presses: number;
}

export interface PlaceJob {
  /** The grid itself, in place of `file`. */
  board?: string | Rows;
  file?: string;
  /** Also a size on the ground such as "disc:90m", or GeoJSON. */
  stamp: OneOrMore<Picture | object>;
  turn?: Turn;
  angle?: OneOrMore<number | string>;
  /** "sum", "mean", "min", "max", "range", "std", or a measure such as "mean(slope(grid))". */
  score?: string;
  /** "NAME=FILE", for the measures and conditions. */
  layer?: OneOrMore<string>;
  /** Conditions, such as "max(slope(grid)) <= 7". */
  require?: OneOrMore<string>;
  report?: OneOrMore<string>;
  maximize?: boolean;
  top?: number;
  count?: number | "max";
  distinct?: boolean;
  /** In cells, or on the ground as in "100m". */
  gap?: number | string;
  spacing?: number | string;
  setback?: string;
  /** GeoJSON, or "@NAME". */
  within?: string | object;
  exclude?: OneOrMore<string | object>;
  fill?: number;
  band?: number;
  nodata?: OneOrMore<number | string>;
  header?: boolean;
  row_labels?: boolean;
  xyz?: boolean;
  crs?: string;
  cell_size?: string;
  time_limit?: string;
  outlines?: boolean;
}

export interface Placement {
  row: number;
  col: number;
  stamp: number;
  footprint?: number;
  angle?: number;
  cost: number;
  x?: number;
  y?: number;
  lon?: number;
  lat?: number;
  /** The value of each measure that was required or reported. */
  measures?: Record<string, number>;
}

export interface Sites {
  status: Status;
  stopped?: Stopped;
  /** The conditions that left nothing. */
  unmet?: string[];
  feature?: number;
  id?: string | number;
  properties?: Record<string, unknown> | null;
  rows: number;
  cols: number;
  cost?: number;
  bound?: number;
  count?: number;
  count_bound?: number;
  placements?: Placement[];
  stamps?: Offset[][];
  /** For each placement its polygons, with x in columns and y in rows. */
  outlines?: [x: number, y: number][][][][];
  /** For a grid that goes round the world, the columns of one turn. */
  period?: number;
  unit?: string;
  crs?: string;
}

/** Finds the fewest presses that take a board to its goal, or a proof that none do. */
export function solve(job: SolveJob & ({ batch: true } | { all: true }), options?: Options): Promise<Answer[]>;
export function solve(job: SolveJob, options?: Options): Promise<Answer>;
/** Returns a board after some presses. */
export function apply(job: ApplyJob, options?: Options): Promise<Applied>;
/** Says which boards can be turned into each other. */
export function classify(job: ClassifyJob, options?: Options): Promise<Classes>;
/** Counts the solutions and the classes of some rules. */
export function analyze(job: AnalyzeJob, options?: Options): Promise<Analysis>;
/** Makes levels with a proved par. If a par falls short, the error names it, and its `results` are the levels made. */
export function generate(job: GenerateJob, options?: Options): Promise<Level[]>;
/** Finds where a footprint is best on a grid of costs. */
export function place(job: PlaceJob & { each: true }, options?: Options): Promise<Sites[]>;
export function place(job: PlaceJob, options?: Options): Promise<Sites>;
