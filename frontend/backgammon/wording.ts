import { say } from '../site/phrases';
import type { Fault } from './core/fault';

/** Such as "Event 12: The dice are not those that the links give." */
export function describeFault({ kind, n, where }: Fault): string {
  const problem = say(kind === 'shape' && where ? 'fault_field' : `fault_${kind}`, { where });
  return n === null ? problem : say('fault_at', { n, problem });
}
