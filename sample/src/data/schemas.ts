export interface Plot {
  id: string;
  tenant: string;
  /** Water when the soil's moisture, as a percentage, is below this. */
  threshold: number;
}

export interface SoilReading {
  plot: string;
  takenAt: number;
  moisture: number;
  signature: string;
}

export interface WateringRun {
  plot: string;
  startedAt: number;
  minutes: number;
}
