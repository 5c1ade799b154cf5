import type { SoilReading } from '../data/schemas';

export function plotDashboard(reading: SoilReading, isStale: boolean) {
  return {
    title: `Plot ${reading.plot}`,
    gauge: reading.moisture,
    warning: isStale ? 'Your sensor has gone quiet.' : undefined,
    action: waterNowButton(reading.plot),
  };
}

export function waterNowButton(plot: string) {
  return { label: 'Water now', post: `/plots/${plot}/waterings`, body: { minutes: 5 } };
}
