import type { Plot } from '../data/schemas';

export interface Member {
  name: string;
  isWarden: boolean;
}

export function mayWater(member: Member, plot: Plot): boolean {
  return member.isWarden || member.name === plot.tenant;
}
