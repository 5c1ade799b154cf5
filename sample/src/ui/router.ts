import type { Member } from '../security/plotAccess';
import { plotDashboard } from './plotDashboard';

export function signedInGuard(member: Member | undefined) {
  return member ? undefined : { redirect: '/sign-in' };
}

export const plotPage = { path: '/plots/:plot', guard: signedInGuard, view: plotDashboard };
