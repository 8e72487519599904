const LOOK_MS = 1000;
const IDLE_SHARE = 0.2;
const SLACK_BYTES = 100 * 2 ** 20;

/**
 * V8 keeps the pages that a large import or export has freed, and only its most thorough collection gives them back.
 * That pauses the process for about 0.2 s, so it waits for a quiet second.
 */
export function releaseMemoryWhenIdle(): void {
  let floor = process.memoryUsage.rss();
  let lastLook = performance.eventLoopUtilization();
  setInterval(() => {
    const isIdle = performance.eventLoopUtilization(lastLook).utilization < IDLE_SHARE;
    if (isIdle && process.memoryUsage.rss() > floor + SLACK_BYTES) {
      globalThis.gc?.({ type: 'major', flavor: 'last-resort' });
      floor = process.memoryUsage.rss();
    }
    lastLook = performance.eventLoopUtilization();
  }, LOOK_MS).unref();
}
