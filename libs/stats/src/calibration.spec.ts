import { afterAll, describe, expect, it } from '@jest/globals';
import { meanBy, range, sumBy } from 'es-toolkit';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import {
  ALPHA,
  bonettPrice,
  type Cluster,
  clusteredDifference,
  clusteredWilson,
  detectableChange,
  type Interval,
  signFlip,
  wilson,
} from './index';

/** Setting this runs that many trials of each design, and prints the table in docs/comparison.md. */
const LONG_RUN = process.env.PXCHAT_TEST_TRIALS;
const RATES = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95];
const GAIN = 0.1;

interface Design {
  cases: number;
  samples: number;
  scenarios: boolean;
}

const DESIGNS: Design[] = [12, 100, 1000].flatMap((cases) =>
  [false, true].flatMap((scenarios) => [1, 3].map((samples) => ({ cases, samples, scenarios }))),
);

function seeded(seed: number): () => number {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  return () => uniformFloat64(generator);
}

/**
 * Two agents on one random suite, with true pass rates `rates`. Each draw is uniform, but is often a copy: of the
 * scenario's difficulty, which both agents share; of how well this agent suits the scenario; or of the conversation's
 * luck. So samples, turns and agents are all correlated, and the true rates stay exact.
 */
function simulate({ cases, samples, scenarios }: Design, rates: [number, number], random: () => number) {
  const base: Cluster[] = [];
  const differences: Cluster[] = [];
  for (let left = cases; left > 0;) {
    const size = scenarios ? Math.min(left, 1 + Math.floor(random() * 5)) : 1;
    const difficulty = random();
    const [before = 0, after = 0] = rates.map((rate) => {
      const fit = random() < 0.5 ? difficulty : random();
      let passed = 0;
      for (let sample = 0; sample < samples; sample++) {
        const luck = random() < 0.7 ? fit : random();
        for (let turn = 0; turn < size; turn++) if ((random() < 0.8 ? luck : random()) < rate) passed++;
      }
      return passed / samples;
    });
    base.push({ size, total: before });
    differences.push({ size, total: after - before });
    left -= size;
  }
  return { base, differences };
}

function calibrate(design: Design, trials: number) {
  const random = seeded(DESIGNS.indexOf(design) + 1);
  const isIndependent = design.samples === 1 && !design.scenarios;
  const covers = ([low, high]: Interval, truth: number): boolean => low <= truth && truth <= high;
  const rateInterval = (clusters: Cluster[]): Interval =>
    isIndependent
      ? wilson(
          sumBy(clusters, ({ total }) => total),
          design.cases,
        )
      : clusteredWilson(clusters);
  const differenceInterval = (clusters: Cluster[]): Interval => {
    const count = (change: number): number => clusters.filter(({ total }) => total === change).length;
    return isIndependent ? bonettPrice(count(1), count(-1), design.cases) : clusteredDifference(clusters);
  };
  const outcomes = range(trials).map((trial) => {
    const rate = Number(RATES[trial % RATES.length]);
    const equal = simulate(design, [rate, rate], random);
    const unequal = simulate(design, [rate - GAIN, rate], random);
    return {
      falseAlarms: signFlip(equal.differences.map(({ total }) => total)) <= ALPHA,
      rateCovered: covers(rateInterval(equal.base), rate),
      zeroCovered: covers(differenceInterval(equal.differences), 0),
      gainCovered: covers(differenceInterval(unequal.differences), GAIN),
    };
  });
  const share = (name: keyof (typeof outcomes)[number]): number => meanBy(outcomes, (outcome) => Number(outcome[name]));
  return {
    falseAlarms: share('falseAlarms'),
    rateCovered: share('rateCovered'),
    zeroCovered: share('zeroCovered'),
    gainCovered: share('gainCovered'),
  };
}

describe('in a seeded simulation', () => {
  const table: object[] = [];
  afterAll(() => {
    if (LONG_RUN) console.table(table);
  });

  it.each(DESIGNS)(
    'equal agents are rarely called different, and intervals cover the truth: $cases cases, $samples samples, scenarios $scenarios',
    (design) => {
      const trials = Number(LONG_RUN ?? (design.cases < 1000 ? 1200 : 300));
      const { falseAlarms, ...coverage } = calibrate(design, trials);
      table.push({ ...design, falseAlarms, ...coverage });
      const simulationError = 2 * Math.sqrt((ALPHA * (1 - ALPHA)) / trials);
      expect(falseAlarms).toBeLessThanOrEqual(ALPHA + simulationError);
      expect(Math.min(...Object.values(coverage))).toBeGreaterThanOrEqual(0.93);
    },
  );

  it.each([
    [12, 0],
    [100, 0],
    [100, 0.2],
    [1000, 0.2],
  ])(
    'the detectable change is found about four times in five: %i cases, %d of them flipping by chance',
    (cases, noise) => {
      const random = seeded(cases);
      const change = (total: number): Cluster => ({ size: 1, total });
      const flips = range(cases).map((index) => change(index < noise * cases ? (-1) ** index : 0));
      const gain = Number(detectableChange(flips));
      const power = meanBy(range(1000), () => {
        const draws = range(cases).map(random);
        const differences = draws.map((draw) => (draw < noise / 2 ? -1 : Number(draw < noise + gain)));
        return Number(signFlip(differences) <= ALPHA);
      });
      table.push({ cases, noise, gain, power });
      expect(power).toBeGreaterThan(0.75);
      expect(power).toBeLessThan(0.95);
    },
  );
});
