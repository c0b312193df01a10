import type { Contender, Peer } from "./contenders.ts";

export interface Settings {
  /** Milliseconds that each cloud call takes. */
  delay: number;
  churnMinutes: number;
  ours: Contender;
  peer?: Peer;
  /** Each is empty without a peer. */
  defaults: Contender[];
  best: Contender[];
}

/** One run's measurements, by their names with their units. */
export type Figures = Record<string, number>;

/** By contender, then by figure: one value for each run. */
export type Results = Record<string, Record<string, number[]>>;

/** A median. It is NaN if that contender did not run. */
export type Lookup = (contender: string, figure: string) => number;

export interface Target {
  name: string;
  value: number;
  atLeast?: number;
  atMost?: number;
  below?: number;
}

export interface Scenario {
  title: string;
  /** One run will do. */
  once?: boolean;
  /** The figures for the chart. Less is better in each. */
  charted: string[];
  contenders(settings: Settings): Contender[];
  run(contender: Contender, settings: Settings): Promise<Figures>;
  targets(median: Lookup): Target[];
}
