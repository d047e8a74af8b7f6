// Measures of an operator whose fleet has converged.
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Service } from '../../scripts/control-plane/processes.ts';
import type { EmulatorProcess } from './emulator-process.ts';
import { type Fleet, members } from './fleet.ts';
import { atMost, median, progress, type Result } from './results.ts';

const POLL_SECONDS = 30;
const LATENCY_SAMPLES = 31;

export interface Rest {
  callsPerPoll: number;
  cpuPercent: number;
  /** The highest reading at rest. */
  residentMiB: number;
  medianMiB: number;
  /** Since the process began. */
  peakMiB: number;
}

export async function measureRest(operator: Service, emulator: EmulatorProcess, polls = 4): Promise<Rest> {
  const seconds = polls * POLL_SECONDS;
  await untilQuiet(operator);
  const cpuBefore = await cpuSeconds(operator);
  const readings: number[] = [];
  // Memory rises during each poll, so a single reading would depend on its moment.
  const calls = await emulator.callsDuring(async () => {
    for (let second = 0; second < seconds; second++) {
      const [{ residentMiB }] = await Promise.all([operator.memory(), sleep(1000)]);
      readings.push(residentMiB);
    }
  });
  const cpuPercent = (100 * ((await cpuSeconds(operator)) - cpuBefore)) / seconds;
  if (calls.length === 0) throw new Error('the operator does not poll');
  return {
    callsPerPoll: calls.length / polls,
    cpuPercent,
    residentMiB: Math.max(...readings),
    medianMiB: median(readings),
    peakMiB: (await operator.memory()).peakMiB,
  };
}

export const restResults = (subject: string, { cpuPercent, residentMiB }: Rest): Result[] => [
  atMost({ name: `${subject}: CPU at rest`, ours: cpuPercent, unit: '% of a core' }, 1),
  atMost({ name: `${subject}: resident memory`, ours: residentMiB, unit: 'MiB' }, 200),
];

/** Restarts the operator twice: to count its writes, and to apply new specs while it is catching up. */
export async function restartResults(
  fleet: Fleet,
  emulator: EmulatorProcess,
  { operator, others, writeMs }: { operator: Service; others: number; writeMs: number },
): Promise<Result[]> {
  const latency = async (name: string, region: string): Promise<Result> => {
    const ours = await fleet.createLatencyMs(emulator, members(LATENCY_SAMPLES, region));
    return atMost(
      { name, ours, peer: writeMs, unit: 'ms' },
      25 * writeMs,
      'at most 25 writes to the API server',
    );
  };
  progress('restarting the operator');
  await untilQuiet(operator);
  const before = await fleet.operatorWrites();
  await operator.stop();
  const second = await fleet.startOperator(emulator);
  await untilQuiet(second);
  const writes = (await fleet.operatorWrites()) - before;
  const alone = await latency(`Apply to create call, beside ${others} others at rest`, 'us-east4');

  await second.stop();
  const third = await fleet.startOperator(emulator);
  const resyncing = await latency(`Apply to create call, as ${others} others resync`, 'us-east5');
  await third.stop();
  const name = `${others} clusters: Kubernetes writes after a restart`;
  return [atMost({ name, ours: writes, unit: 'writes' }, 0), alone, resyncing];
}

export async function cpuSeconds({ pid }: Service): Promise<number> {
  const ticksPerSecond = 100;
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8');
  const [user, system] = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11, 13);
  return (Number(user) + Number(system)) / ticksPerSecond;
}

/** Events trail the statuses. Waits for two seconds of next to no work, for a minute at most. */
export async function untilQuiet(operator: Service): Promise<void> {
  for (let round = 0; round < 30; round++) {
    const before = await cpuSeconds(operator);
    await sleep(2000);
    if ((await cpuSeconds(operator)) - before < 0.02) return;
  }
}
