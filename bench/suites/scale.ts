// What 1,000 and 10,000 converged clusters cost. Kubernetes is in memory; the operator is the real process.
import type { Bench } from '../support/bench.ts';
import { Fleet, type Member, spread, terraformResources } from '../support/fleet.ts';
import { measureRest, type Rest, restResults } from '../support/rest.ts';
import { atMost, progress, reported, type Result } from '../support/results.ts';
import { terraformAgainst } from '../support/terraform.ts';

const SMALL = '1,000 clusters, Kubernetes in memory';
const LARGE = '10,000 clusters, Kubernetes in memory';

export async function run(bench: Bench): Promise<Result[]> {
  // Terraform reads each cluster once, and takes many minutes to make 1,000 where it runs emulated.
  const peerFleet = bench.quick ? 5 : 100;
  // These measure counts, memory and CPU time, so they may share the machine.
  const [small, large, readsPerCluster] = await Promise.all([
    converge(bench, 1000, bench.quick ? 3 : 4),
    converge(bench, 10_000, bench.quick ? 1 : 4),
    terraformReadsPerCluster(bench, spread(peerFleet)),
  ]);
  const refresh = readsPerCluster * 1000;
  return [
    atMost(
      {
        name: '1,000 clusters in 5 regions: calls per poll',
        ours: small.callsPerPoll,
        peer: refresh,
        unit: 'calls',
      },
      refresh / 100,
      `at most a hundredth of Terraform's refresh (measured on ${peerFleet})`,
    ),
    ...restResults(SMALL, small),
    atMost({ name: `${SMALL}: Kubernetes writes at rest`, ours: small.writes, unit: 'writes' }, 0),
    atMost(
      { name: `${LARGE}: CPU at rest`, ours: large.cpuPercent, peer: small.cpuPercent, unit: '% of a core' },
      12 * small.cpuPercent,
      'at most 12 times that at 1,000',
    ),
    atMost({ name: `${LARGE}: resident memory`, ours: large.residentMiB, unit: 'MiB' }, 350),
    reported({ name: `${LARGE}: median memory`, ours: large.medianMiB, unit: 'MiB' }),
    reported({ name: `${SMALL}: peak memory`, ours: small.peakMiB, unit: 'MiB' }),
    reported({ name: `${LARGE}: peak memory`, ours: large.peakMiB, unit: 'MiB' }),
  ];
}

async function converge(bench: Bench, count: number, polls: number): Promise<Rest & { writes: number }> {
  const fleet = await Fleet.inMemory(bench);
  const emulator = await bench.startEmulator('--operation-seconds=1');
  const operator = await fleet.startOperator(emulator);
  await fleet.applyUntilReady(spread(count));
  progress(`${count} clusters are Ready`);
  const before = await fleet.operatorWrites();
  const rest = await measureRest(operator, emulator, polls);
  await Promise.all([operator.stop(), emulator.stop()]);
  return { ...rest, writes: (await fleet.operatorWrites()) - before };
}

async function terraformReadsPerCluster(bench: Bench, clusters: Member[]): Promise<number> {
  const emulator = await bench.startEmulator('--operation-seconds=0', '--no-quotas');
  const terraform = await terraformAgainst(bench, emulator.url);
  const resources = terraformResources(clusters);
  await terraform(['apply', '-auto-approve', '-parallelism=100'], resources);
  const calls = await emulator.callsDuring(() => terraform(['plan', '-refresh-only'], resources));
  await emulator.stop();
  progress(`Terraform has refreshed ${clusters.length} clusters`);
  return calls.length / clusters.length;
}
